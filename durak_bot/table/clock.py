"""A player's turn and its clock."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, NewType

# Seconds on the bot's own clock, which starts at the wall's.
RealTime = NewType("RealTime", float)
# The same, less all the time in which the bot could not hear its players.
PlayTime = NewType("PlayTime", float)


class Task(StrEnum):
    LEAD = "lead"
    DEFEND = "defend"
    THROW_IN = "throw_in"


class Pace(StrEnum):
    NORMAL = "normal"
    FAST = "fast"
    SLOW = "slow"
    EIGHT_HOURS = "8h"
    DAY = "24h"

    @property
    def is_long(self) -> bool:
        """Whether a game at this pace lasts days, with nobody watching it."""
        return self in (Pace.EIGHT_HOURS, Pace.DAY)


@dataclass(frozen=True, slots=True)
class TimeLimits:
    """The seconds that a pace gives."""

    pace: Pace
    turn: float
    throw_in: float
    idle: float  # before a lobby or a paused game closes
    abandoned: float  # the same where nobody is kept waiting
    search: float  # for an opponent
    anyone_deals: float  # after which a lobby no longer waits for its host

    def allowed(self, task: Task) -> float:
        return self.throw_in if task == Task.THROW_IN else self.turn


@dataclass(frozen=True, slots=True)
class TurnClock:
    since: PlayTime  # when it last started or, if it stands, was last seen to stand
    spent: float = 0.0  # the seconds used before `since`
    is_running: bool = False

    def used(self, now: PlayTime) -> float:
        return self.spent + (now - self.since if self.is_running else 0.0)

    def started(self, at: PlayTime) -> "TurnClock":
        """Word of a start may come late, and cannot undo that the clock was seen to stand."""
        return TurnClock(max(self.since, at), self.spent, is_running=True)

    def stopped(self, now: PlayTime) -> "TurnClock":
        return TurnClock(now, max(self.spent, self.used(now)))

    def reaches(self, seconds: float) -> float:
        """The earliest time at which that many seconds can be used."""
        return self.since + seconds - self.spent


@dataclass(frozen=True, slots=True)
class Turn:
    """The game is waiting for a person. The clock stands until they have been shown that."""

    task: Task
    began: int  # the table's version when the wait for this decision began
    id: int  # its version when there was last something new to be shown
    clock: TurnClock
    past_half: bool = False
    pauses: int = 0


class Shown(NamedTuple):
    """A front end's word that a seat has been shown this turn, and when."""

    turn_id: int
    at: PlayTime
