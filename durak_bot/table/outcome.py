"""How a table ended: the facts, of which `verdict` says what counts."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Closure = Literal["stopped", "idle", "empty"]
FEW_GAMES = 5  # under so many, a rate says little


class Epaulettes(NamedTuple):
    position: int
    number: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """Seats are named by position."""

    going_out: tuple[tuple[int, ...], ...] = ()  # first to last; those of one bout together
    fools: tuple[int, ...] = ()  # by the cards
    forfeits: tuple[int, ...] = ()  # gave up, or were kicked for being away
    absent: tuple[int, ...] = ()  # away at the end
    early: tuple[int, ...] = ()  # the forfeits that came before the game was really played
    excused: tuple[int, ...] = ()  # the game is nothing to them
    closure: Closure | None = None  # set if the table was stopped, or closed itself
    epaulettes: Epaulettes | None = None
    was_cut_short: bool = False  # its round's time ran out, and the computer finished it
    keeps_places: bool = False  # it was stopped when a person was out already
    was_played: bool = True  # it lasted long enough for anybody to have earned something

    @property
    def has_result(self) -> bool:
        """Stopping a game undoes neither a forfeit nor a place that was won."""
        return self.closure is None or bool(self.forfeits) or self.keeps_places


class FoolCount(NamedTuple):
    fools: int
    games: int


class RatingChange(NamedTuple):
    number: int  # after the game
    change: int
    is_provisional: bool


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
