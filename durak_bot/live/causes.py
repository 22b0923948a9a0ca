"""Refusals that the live table has cause to make."""

from enum import auto

from durak_bot.table.refusals import AnyCause


class LiveCause(AnyCause):
    NOT_SIGNED = auto()
    SIGNED_LONG_AGO = auto()
    BAD_LINK = auto()
    CROWDED = auto()
    OPEN_ELSEWHERE = auto()
    MALFORMED = auto()
    NOT_YET_SAVED = auto()
    SLOW_DOWN = auto()
    FAULT = auto()


# After these, opening the page again may help.
MAY_RETRY = (LiveCause.CROWDED, LiveCause.OPEN_ELSEWHERE, LiveCause.SLOW_DOWN, LiveCause.MALFORMED)
