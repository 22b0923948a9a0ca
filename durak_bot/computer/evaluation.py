"""Each seat's chance of ending as the fool, judged between two bouts.

A hand's score is the sum of the weights of its traits, and the chances are the softmax of the
scores. `benchmarks/arena_train.py` learns the weights.
"""

import json
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import accumulate
from math import exp
from pathlib import Path

from .bits import PLAIN, PLAIN_SUITS, RANK, RANKS, SAME_RANK, TRUMPS, split
from .position import Position

WEIGHTS_FILE = Path(__file__).with_name("weights.json")

_HEIGHTS = 9  # every deck's ranks are spread over the classic deck's nine
_TRAIT_SIZES = {
    "plain card, by height": _HEIGHTS,
    "trump, by height": _HEIGHTS,
    "best card of a plain suit: none, or by height": 1 + _HEIGHTS,
    "plain pair: low, middle or high": 3,
    "plain triple: low, middle or high": 3,
    "trump with a plain card of its rank": 1,
    "number of cards, from 1": 12,
    "number of trumps, from 0": 5,
    "place: attacker, defender, between, or last": 4,
}
_PLAIN, _TRUMP, _BEST, _PAIR, _TRIPLE, _MATCH, _SIZE, _TRUMP_COUNT, _PLACE, TRAIT_COUNT = (
    accumulate(_TRAIT_SIZES.values(), initial=0)
)

_STOCK_STEPS = (0, 1, 3, 5, 8, 12, 17)
_CROWDS = ("2", "3", "4+")
_STAGE_NAMES = [
    [f"{crowd} players, stock from {step}" for step in _STOCK_STEPS] for crowd in _CROWDS
]
STAGES = tuple(name for names in _STAGE_NAMES for name in names)

RISK_OF_A_DRAW = 0.4  # where being the fool is 1


def stage_of(position: Position) -> str:
    """Each stage of the game has weights of its own."""
    crowd = min(len(position.seating.holders) - 2, len(_CROWDS) - 1)
    return _STAGE_NAMES[crowd][bisect_right(_STOCK_STEPS, len(position.stock)) - 1]


def traits_by_seat(position: Position) -> dict[int, list[int]]:
    """For each seat still in the game, the indexes of the weights that count for it."""
    heights = _heights(position.rules.deck_size)
    holders = position.seating.holders
    first = holders.index(position.attacker)
    found = {}
    for place, seat in enumerate(holders[first:] + holders[:first]):
        found[seat] = traits = _traits(position.hands[seat], heights)
        traits.append(_PLACE + (place if place < 2 else 2 + (place == len(holders) - 1)))
    return found


def chances(traits: Mapping[int, list[int]], weights: Sequence[float]) -> dict[int, float]:
    odds = {seat: exp(sum(map(weights.__getitem__, own))) for seat, own in traits.items()}
    total = sum(odds.values())
    return {seat: own / total for seat, own in odds.items()}


def fool_chances(position: Position) -> dict[int, float]:
    """By seat, for a game that is not over. A seat that is out is left out."""
    return chances(traits_by_seat(position), _learned_weights()[stage_of(position)])


def _traits(hand: int, heights: Sequence[int]) -> list[int]:
    traits = [
        _SIZE + min(hand.bit_count(), 12) - 1,
        _TRUMP_COUNT + min((hand & TRUMPS).bit_count(), 4),
    ]
    for suit in PLAIN_SUITS:
        best = (hand & suit).bit_length()
        traits.append(_BEST + 1 + heights[best] if best else _BEST)
    for card in split(hand & TRUMPS):
        index = card.bit_length()
        traits.append(_TRUMP + heights[index])
        if hand & PLAIN & SAME_RANK[index]:
            traits.append(_MATCH)
    plain = hand & PLAIN
    while plain:
        index = plain.bit_length()
        height, same_rank = heights[index], plain & SAME_RANK[index]
        count = same_rank.bit_count()
        traits += [_PLAIN + height] * count
        if count > 1:
            traits.append((_PAIR if count == 2 else _TRIPLE) + height // 3)
        plain ^= same_rank
    return traits


@cache
def _heights(deck_size: int) -> tuple[int, ...]:
    ranks = deck_size // 4
    return tuple(round((rank - RANKS + ranks) * (_HEIGHTS - 1) / (ranks - 1)) for rank in RANK)


@cache
def _learned_weights() -> dict[str, list[float]]:
    weights: dict[str, list[float]] = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return weights


def settled_risk(position: Position, seat: int) -> float | None:
    """The risk of a seat whose side has finished with the last play. None while it plays on."""
    holders, rules = position.seating.holders, position.rules
    if not holders:
        is_last_defender = rules.side(seat) == rules.side(position.defender)
        return RISK_OF_A_DRAW if rules.draws else float(is_last_defender)
    if seat not in holders and rules.side(seat) not in map(rules.side, holders):
        return 0.0
    # A draw by endless takes counts as a loss: nobody wants to sit through it.
    return 1.0 if position.is_over else None
