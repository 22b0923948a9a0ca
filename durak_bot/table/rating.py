"""Ratings, by the places of a verdict."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from durak_bot.rules import Rules

from .verdict import Placing, Verdict

PROVISIONAL_GAMES = 10
FIRST_NUMBER, _NUMBERS_A_POINT = 1500, 40
_LOWEST, _HIGHEST = 100, 9999
MOST_CHANGE = 75
# Each further win of a day over the same person weighs this much of the last: three in all.
_REPEAT_WEIGHT = 2 / 3
# Half the usual first uncertainty: a deal is mostly luck, and early games must not weigh too much.
_MODEL = BradleyTerryFull(sigma=25 / 6)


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


class HeadToHead(NamedTuple):
    """One person's games against another, or against a level, and how many they finished ahead."""

    games: int = 0
    ahead: int = 0
    behind: int = 0


def lead_after(lead: int, one: Placing, other: Placing) -> int:
    """How many more games of the day the one has finished ahead of the other than behind."""
    return lead + one.is_ahead_of(other) - other.is_ahead_of(one)


def rated(
    before: Sequence[Rating], judged: Verdict, rules: Rules, leads: Mapping[tuple[int, int], int]
) -> dict[int, Rating]:
    """By position, for those whom the game rates. `leads` are the day's so far, for each pair.

    A game is the mean of a duel with each other player. A forfeit loses them all, in full.
    """
    strengths = _strengths(before, judged, rules)
    after = {}
    for position, own in enumerate(judged):
        if not own.is_rated or own.place is None:
            continue
        duels = []
        for other, theirs in enumerate(judged):
            if other == position:
                continue
            pair = strengths[position], strengths[other]
            if own.fate.is_forfeit:
                duels.append(_duel(*pair, (1, 0), weight=1))
            elif theirs.place is not None:
                weight = _weight(leads.get((position, other), 0), own, theirs)
                duels.append(
                    _duel(*pair, (own.place, theirs.place), weight * theirs.rewards_others)
                )
        after[position] = _moved(before[position], duels, own)
    return after


def _strengths(before: Sequence[Rating], judged: Verdict, rules: Rules) -> list[Rating]:
    """Partners are as strong as their mean, so that neither gains from the other."""
    sides = [rules.side(position) for position in range(len(judged))]
    return [
        replace(own, mu=fmean(r.mu for r, side in zip(before, sides, strict=True) if side == at))
        for own, at in zip(before, sides, strict=True)
    ]


def _weight(lead: int, own: Placing, other: Placing) -> float:
    """A step weighs the same up as down, so the order of a day's games favours neither."""
    return _REPEAT_WEIGHT ** min(abs(lead), abs(lead_after(lead, own, other)))


def _duel(
    own: Rating, other: Rating, places: tuple[float, float], weight: float
) -> tuple[float, float]:
    """The changes to the first one's mean and variance."""
    pair = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in (own, other)]
    (new,), _ = _MODEL.rate(pair, ranks=list(places))
    return weight * (new.mu - own.mu), weight * (new.sigma**2 - own.sigma**2)


def _moved(rating: Rating, duels: list[tuple[float, float]], placing: Placing) -> Rating:
    change, variance_change = (fmean(each) for each in zip(*duels, strict=True))
    most = -1 if placing.fate.is_forfeit else 0 if placing.is_fool else MOST_CHANGE
    change = min(max(change, -MOST_CHANGE / _NUMBERS_A_POINT), most / _NUMBERS_A_POINT)
    return Rating(rating.mu + change, sqrt(rating.sigma**2 + variance_change), rating.games + 1)
