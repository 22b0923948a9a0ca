"""Ratings, by the order of going out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openskill.models import PlackettLuce

PROVISIONAL_GAMES = 10
FIRST_NUMBER, _NUMBERS_A_POINT = 1500, 40
_LOWEST, _HIGHEST = 100, 9999
# Half the usual first uncertainty: a deal is mostly luck, and early games must not weigh too much.
_MODEL = PlackettLuce(sigma=25 / 6)


@dataclass(frozen=True, slots=True)
class Rating:
    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma
    games: int = 0

    @property
    def number(self) -> int:
        """From the mean alone: a cautious estimate would rise with mere attendance."""
        number = FIRST_NUMBER + round(_NUMBERS_A_POINT * (self.mu - _MODEL.mu))
        return min(max(number, _LOWEST), _HIGHEST)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class RatingChange(NamedTuple):
    number: int  # after the game
    change: int
    is_provisional: bool


@dataclass(frozen=True, slots=True)
class Career:
    """One person's rated games, in a group or without one."""

    rating: Rating = Rating()
    history: tuple[int, ...] = (FIRST_NUMBER,)  # the latest numbers, oldest first
    month: int = 0  # of the last game, counted from year 0
    month_games: int = 0
    month_fools: int = 0
    month_change: int = 0


class Duel(NamedTuple):
    """The rated games that two people have had together. Each pair is the one, then the other."""

    games: int
    ahead: tuple[int, int]
    fools: tuple[int, int]


def rated(
    before: Mapping[int, Rating], places: Mapping[int, float], sides: Sequence[Sequence[int]]
) -> dict[int, Rating]:
    """All by position. The positions of a side have one place."""
    teams = [[_MODEL.rating(before[i].mu, before[i].sigma) for i in side] for side in sides]
    after = _MODEL.rate(teams, ranks=[places[side[0]] for side in sides])
    return {
        position: Rating(new.mu, new.sigma, before[position].games + 1)
        for side, team in zip(sides, after, strict=True)
        for position, new in zip(side, team, strict=True)
    }
