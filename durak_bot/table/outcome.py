"""How a table ended. Everything that is counted follows from this."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Closure = Literal["stopped", "idle", "empty", "conceded"]
FEW_GAMES = 5  # under so many, a rate says little


class Epaulettes(NamedTuple):
    position: int
    number: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """Seats are named by position."""

    going_out: tuple[tuple[int, ...], ...] = ()  # first to last; those of one bout together
    fools: tuple[int, ...] = ()
    forfeits: tuple[int, ...] = ()
    closure: Closure | None = None  # set if the table closed without a result
    epaulettes: Epaulettes | None = None
    was_cut_short: bool = False  # its round's time ran out, and the computer finished it

    @property
    def counted_fools(self) -> tuple[int, ...]:
        """Giving up is never better than losing."""
        return tuple(sorted({*self.fools, *self.forfeits}))


class FoolCount(NamedTuple):
    fools: int
    games: int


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
    epaulettes: int  # the games that ended with any
