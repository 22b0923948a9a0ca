"""The answer to a request that cannot be carried out."""

from enum import StrEnum, auto

from durak_bot.rules import Card, Suit

Detail = str | int | Card | Suit | tuple[int, ...]  # the tuple is of ranks


class AnyCause(StrEnum):
    """Each cause has a text in every catalogue. A front end may have an enum of its own."""

    @property
    def text_key(self) -> str:
        return f"no-{self.replace('_', '-')}"


class Cause(AnyCause):
    # The table
    TABLE_ENDED = auto()
    TABLE_UNREADABLE = auto()
    NOT_DEALT = auto()
    ALREADY_DEALT = auto()
    NOT_YOUR_TABLE = auto()
    NO_LOBBY = "lobby"
    NO_RECORD = "record"
    STALE = auto()
    # Sitting down and dealing
    ANONYMOUS = auto()
    ALREADY_SEATED = auto()
    TABLE_FULL = auto()
    ONE_SEAT = auto()
    ONE_PRIVATE_GAME = auto()
    IN_TOURNAMENT = auto()
    PACE_CLASH = auto()
    CHAT_LIMIT = auto()
    PERSON_LIMIT = auto()
    BARRED = auto()
    TOO_FEW = auto()
    TEAMS_UNEVEN = auto()
    DECK_TOO_SMALL = auto()
    CUT_TOO_LONG = auto()
    # Without a group
    FORGED_CHALLENGE = auto()
    OLD_CHALLENGE = auto()
    OWN_CHALLENGE = auto()
    CHALLENGE_TAKEN = auto()
    CANNOT_ASK = auto()
    FORGED_INVITATION = auto()
    SPENT_INVITATION = auto()
    ONE_STRANGER = auto()
    OPPONENT_GONE = auto()
    STRANGERS_RECORD = auto()

    # A tournament
    TOURNAMENT_OVER = auto()
    TOURNAMENT_BEGUN = auto()
    TOURNAMENT_FULL = auto()
    TOURNAMENT_TOO_FEW = auto()
    ENTRANT_BUSY = auto()
    ENTRANT_UNREACHABLE = auto()
    TOURNAMENT_LIMITS = auto()
    TOURNAMENT_RULES = auto()
    TOURNAMENT_TABLE = auto()
    TOURNAMENTS_PLANNED = auto()
    TIME_PASSED = auto()
    TIME_TOO_FAR = auto()
    WEEKLY_NEEDS_TIME = auto()
    LAST_ROUND = auto()
    ALREADY_ENTERED = auto()
    NOT_ENTERED = auto()

    # Rights
    NO_HOST = "host"
    HOST_ONLY = auto()
    HOST_DEALS = auto()
    JOIN_FIRST = auto()
    PLAYERS_STOP = auto()
    TOURNAMENT_HOST = auto()
    ADMINS_OPEN = auto()
    ADMINS_CHANGE = auto()
    ADMINS_ONLY = auto()
    NOT_IN_GROUP = auto()
    # Leaving
    NOT_SEATED = auto()
    ALREADY_OUT = auto()
    LEAVE_BY_MENU = auto()
    SEAT_GONE = auto()
    KICK_SELF = auto()
    KICK_ONLY_AWAY = auto()
    # A move
    YOU_LEFT = auto()
    YOU_ARE_AWAY = auto()
    BOUT_OVER = auto()
    TABLE_CHANGED = auto()
    # The owner's decisions
    BANNED = auto()
    GROUP_BANNED = auto()
    NOT_LISTED = auto()
    GROUP_NOT_LISTED = auto()
    MAINTENANCE = auto()
    BAN_OWNER = auto()
    BAN_WITHOUT_MINUS = auto()
    NOT_BANNED = auto()
    # The coach
    HINT_AMONG_PEOPLE = auto()
    COACH_BUSY = auto()
    REVIEW_UNDER_WAY = auto()
    REVIEW_LIMIT = auto()
    NO_PUZZLE = "puzzle"
    TOO_LARGE_TO_JUDGE = auto()
    # A card: the obstacles of the rules
    ALREADY_TAKING = auto()
    NOTHING_TO_BEAT = auto()
    TRANSFER_TARGET_SHORT = auto()
    DOES_NOT_BEAT = auto()
    BEATS_NONE = auto()
    PARTNER_DEFENDS = auto()
    NEIGHBOURS_ONLY = auto()
    NO_THROW_INS = auto()
    RANK_NOT_ON_TABLE = auto()
    CAP_REACHED = auto()
    ALREADY_PASSED = auto()
    NOT_YOUR_TURN = auto()


class Refusal(Exception):
    """`details` fill the cause's text."""

    def __init__(self, cause: AnyCause, **details: Detail) -> None:
        super().__init__(cause)
        self.cause = cause
        self.details = details


class StaleMove(Refusal):
    """The player was looking at a position that has passed."""
