"""Refusals that the live table has cause to make."""

from enum import auto

from durak_bot.table.refusals import Cause


class LiveWhy(Cause):
    NOT_SIGNED = auto()
    SIGNED_LONG_AGO = auto()
    BAD_LINK = auto()
    CROWDED = auto()
    OPEN_ELSEWHERE = auto()
    MALFORMED = auto()
    NOT_YET_SAVED = auto()
    LEFT_GROUP = auto()
    SLOW_DOWN = auto()
    FAULT = auto()


# After these, opening the page again may help.
MAY_RETRY = (LiveWhy.CROWDED, LiveWhy.OPEN_ELSEWHERE, LiveWhy.SLOW_DOWN, LiveWhy.MALFORMED)
