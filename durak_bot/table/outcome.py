"""How a table ended. Everything that is counted follows from this."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Closure = Literal["stopped", "idle", "empty"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """Seats are named by position."""

    going_out: tuple[tuple[int, ...], ...] = ()  # first to last; those of one bout together
    fools: tuple[int, ...] = ()
    forfeits: tuple[int, ...] = ()
    closure: Closure | None = None  # set if the table closed without a result


class FoolCount(NamedTuple):
    fools: int
    games: int
