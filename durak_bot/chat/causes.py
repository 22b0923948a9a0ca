"""Refusals that only a chat has cause to make."""

from enum import auto

from durak_bot.table.refusals import AnyCause


class ChatCause(AnyCause):
    NO_TABLE = "table"
    FOREIGN_LINK = auto()
    FORWARDED_CHALLENGE = auto()
    GROUPS_ONLY = auto()
    PRIVATE_ONLY = auto()
    UNKNOWN_COMMAND = auto()
    UNKNOWN_WORD = auto()
    CONTRADICTION = auto()
    TOURNAMENT_WORD = auto()
    ONE_TOURNAMENT = auto()
    ROUND_TO_COME = auto()
    CALL_WORD = auto()
    WHICH_TIME = auto()
    TWO_TIMES = auto()
    NO_ZONE = "zone"
    NOT_YOUR_QUESTION = auto()
    TOP_IN_GROUPS = auto()
    DEALT_WITHOUT_YOU = auto()
    GAME_RUNNING = auto()
    ON_OR_OFF = auto()
    DOUBLE_TAP = auto()
    SLOW_DOWN = auto()
    TRY_AGAIN = auto()
    UNSURE = auto()
    FAULT = auto()
