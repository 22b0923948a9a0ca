"""A table as one person may see it. The service makes these; the screens draw them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from .rules import BoutEnd, Card, Move, Rules, View


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"  # ended without a result


class Standing(StrEnum):
    INVITED = "invited"  # played the last game and has not yet asked for the rematch
    HELD = "held"  # asked for a seat, but the bot cannot write to them yet
    SEATED = "seated"
    AWAY = "away"
    LEFT = "left"
    KICKED = "kicked"


class Task(StrEnum):
    LEAD = "lead"
    DEFEND = "defend"
    THROW_IN = "throw_in"


class Pace(StrEnum):
    NORMAL = "normal"
    FAST = "fast"
    SLOW = "slow"


Page = Literal["seats", "rules", "order"]
Closure = Literal["stopped", "idle", "empty"]
EventKind = Literal[
    "lead", "throw_in", "beat", "transfer", "take", "left", "kicked", "away", "back"
]


@dataclass(frozen=True, slots=True)
class Event:
    """Something that everybody at the table saw. A pass is never one."""

    seat: int
    kind: EventKind
    move: Move | None = None
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Limits:
    """The seconds that a pace gives."""

    pace: Pace
    turn: float
    throw_in: float


@dataclass(frozen=True, slots=True)
class SeatView:
    key: int
    person_id: int | None
    name: str
    level: str | None  # set for a seat that was dealt to the computer
    standing: Standing
    is_host: bool
    was_fool: bool
    wants_stop: bool
    tally: tuple[int, int] | None  # times the fool and games in this chat, after this game

    @property
    def is_gone(self) -> bool:
        return self.standing in (Standing.LEFT, Standing.KICKED)

    @property
    def computer_plays(self) -> bool:
        return self.level is not None or self.is_gone or self.standing == Standing.AWAY


@dataclass(frozen=True, slots=True)
class TableView:
    id: int
    title: str
    is_private: bool
    status: Status
    closure: Closure | None
    rules: Rules
    limits: Limits
    has_clock: bool
    page: Page
    deals_by_itself: bool
    seats: tuple[SeatView, ...]
    game: View | None
    events: tuple[Event, ...]
    last_bout: BoutEnd | None
    is_paused: bool
    # The rest is the viewer's own.
    task: Task | None = None
    choosing: Card | None = None
    pictures: bool = False


@dataclass(frozen=True, slots=True)
class Score:
    """One person's record, in games with computers or in games without."""

    name: str
    with_computers: bool
    games: int
    fools: int
    fools_by_chance: float
    first_out: int
    forfeits: int
    streak: int  # above zero: games in a row without being the fool; below zero: as the fool
    best_streak: int
    worst_streak: int
