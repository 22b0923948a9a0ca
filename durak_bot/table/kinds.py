"""The kinds of table. Each says what may be done at it, and how long it waits."""

from dataclasses import dataclass
from typing import ClassVar

from .clock import TimeLimits


@dataclass(frozen=True, slots=True)
class Kind:
    has_host: ClassVar[bool] = True  # who may change it, and kick
    can_be_stopped: ClassVar[bool] = True
    has_rematch: ClassVar[bool] = True
    has_board: ClassVar[bool] = False
    can_be_watched: ClassVar[bool] = False  # by a link, though it has no group
    has_link: ClassVar[bool] = False  # which seats whoever opens it
    is_sociable: ClassVar[bool] = True  # its people see each other's records and reactions

    def lobby_lasts(self, limits: TimeLimits, is_rematch: bool) -> float:
        return limits.idle

    def pause_lasts(self, limits: TimeLimits) -> float:
        """While all who hold cards are away."""
        return limits.idle


@dataclass(frozen=True, slots=True)
class GroupTable(Kind):
    has_board = True


@dataclass(frozen=True, slots=True)
class FriendsTable(Kind):
    """Without a group. A game against the computer is one to which no friend came."""

    has_link = True

    def lobby_lasts(self, limits: TimeLimits, is_rematch: bool) -> float:
        return limits.idle if is_rematch else limits.abandoned


@dataclass(frozen=True, slots=True)
class ChallengeTable(FriendsTable):
    """Opened from an inline message, which seats people and keeps the series' score."""

    has_link = False
    can_be_watched = True

    message_id: str


@dataclass(frozen=True, slots=True)
class StrangersTable(Kind):
    has_host = False
    is_sociable = False

    def lobby_lasts(self, limits: TimeLimits, is_rematch: bool) -> float:
        return limits.search


@dataclass(frozen=True, slots=True)
class Search(StrangersTable):
    """One person's wait for an opponent. It becomes a table of strangers when it is dealt."""

    takes_either: bool = False  # the classic game or the transfer game, as the other chooses


@dataclass(frozen=True, slots=True)
class TournamentTable(Kind):
    has_host = False
    can_be_stopped = False
    has_rematch = False

    tournament_id: int
    round: int
    rounds: int
    ends_at: float  # then the computer finishes the game
    is_scored: bool = True  # unless the tournament was over before this game
    is_final: bool = False  # the tournament is over
    leaving: tuple[int, ...] = ()  # the keys of the seats that get no next round

    def pause_lasts(self, limits: TimeLimits) -> float:
        return limits.turn
