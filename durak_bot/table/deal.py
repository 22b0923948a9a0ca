"""The cards of one deal, and the course that its game has taken."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from durak_bot.rules import BoutEnd, Card, Game, Move, MoveKind

EventKind = Literal["lead", "throw_in", "beat", "transfer", "show", "take", "back"]
_EVENT_KINDS: dict[MoveKind, EventKind] = {
    MoveKind.ATTACK: "throw_in",
    MoveKind.BEAT: "beat",
    MoveKind.TRANSFER: "transfer",
    MoveKind.SHOW: "show",
    MoveKind.TAKE: "take",
}


@dataclass(frozen=True, slots=True)
class Event:
    """A move that everybody saw, or a player's return. A pass is never one."""

    seat: int
    kind: EventKind
    move: Move | None = None
    timed_out: bool = False

    @classmethod
    def of(cls, before: Game, seat: int, move: Move, timed_out: bool = False) -> "Event | None":
        kind = _EVENT_KINDS.get(move.kind) if before.table else "lead"
        return cls(seat, kind, move, timed_out) if kind else None


class MadeMove(NamedTuple):
    seat: int
    move: Move
    by_person: bool


@dataclass(frozen=True, slots=True)
class PastBout:
    number: int
    end: BoutEnd
    authors: tuple[int, ...]  # who laid each attacking card; empty if that is not known


@dataclass(frozen=True, slots=True)
class Deal:
    deck: tuple[Card, ...]
    last_fool: int | None
    game: Game
    move_count: int = 0
    events: tuple[Event, ...] = ()
    authors: tuple[int, ...] = ()  # who laid each attacking card that is on the table
    bouts: tuple[PastBout, ...] = ()  # the last one, and all that some player has not moved since
    going_out: tuple[tuple[int, ...], ...] = ()
    unlogged: tuple[MadeMove, ...] = ()  # made since the table was last stored
