"""A seat's mistakes in a finished game, judged only by what it could know at the time."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from math import inf, sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from durak_bot.computer.endgame import TooHard
from durak_bot.computer.lookahead import judge, try_out
from durak_bot.computer.memory import Memory
from durak_bot.computer.position import to_play
from durak_bot.rules import Move, MoveKind, Record, View, view

from .hints import hint, hint_rng
from .proofs import Result, Solver, is_open
from .reasons import Reason, explain

_MOST_POSITIONS = 150_000

_SUSPECTS = 3
_LEAST_SUSPICION = 0.03
_DEALS = 160
_BOUTS_AHEAD = 2
_STOCK_NEAR_THE_END = 4
_OTHER_DEALS = 10**6  # added to a seed
# With fewer different deals, one slip in a line of play would pass for a certainty.
_LEAST_DIFFERENT_DEALS = 20
_LEAST_COST = 0.04  # after two standard errors are taken off
# In a duel, two bouts show only part of a wasted trump's cost, as playing on to the end finds.
_LEAST_COST_OF_A_TRUMP = 0.01


class Choice(NamedTuple):
    number: int
    view: View
    played: Move

    def hinted(self) -> Move:
        """What the player was told to do here, or would have been."""
        return hint(self.view, hint_rng(self.number - 1)).move


class Loss(NamedTuple):
    """In the risk of being the fool."""

    mean: float
    at_least: float  # with two standard errors taken off


@dataclass(frozen=True, slots=True)
class Mistake:
    number: int  # the move's place in the record, from 1
    played: Move
    better: Move  # the hint for that position
    proved: bool  # by the exact solver; otherwise it is only likely
    reason: Reason  # for the better move
    cost: float  # for ordering: 1 is a certain win turned into a certain loss


def review(record: Record, seat: int, skipped: Collection[int] = ()) -> list[Mistake]:
    """The worst first; possibly none. The same record always gets the same review.

    `skipped` numbers the moves that somebody else made for the seat.
    Raises BadRecord unless the record is right, and ValueError for a seat it lacks.
    """
    record.replay()
    if seat not in range(record.players):
        raise ValueError(f"there is no seat {seat} in a game of {record.players}")
    choices = [choice for choice in choices_of(record, seat) if choice.number not in skipped]
    mistakes = list(_proved_mistakes([choice for choice in choices if is_open(choice.view)]))
    mistakes += _likely_mistakes([choice for choice in choices if not is_open(choice.view)])
    return sorted(mistakes, key=lambda m: (m.proved, m.cost, m.number), reverse=True)


def choices_of(record: Record, seat: int) -> Iterator[Choice]:
    """The moves at which the seat had a choice.

    An attack and an addition made before the defender answered are left out: together they are
    one play of several cards, and neither half can be judged alone.
    """
    steps = list(zip(record.positions(), record.moves, strict=False))
    additions = {
        number
        for number, (game, (mover, move)) in enumerate(steps, 1)
        if mover == seat and move.kind == MoveKind.ATTACK and game.defender_is_thinking
    }
    for number, (game, (mover, move)) in enumerate(steps, 1):
        if mover == seat and additions.isdisjoint((number, number + 1)):
            seen = view(game, seat)
            if len(seen.legal) > 1:
                yield Choice(number, seen, move)


def _proved_mistakes(choices: Sequence[Choice]) -> Iterator[Mistake]:
    """From the last move backwards, as far as the solver gets."""
    if not choices:
        return
    solver = Solver(choices[0].view, _MOST_POSITIONS)
    with suppress(TooHard):
        for choice in reversed(choices):
            number, seen, played = choice
            result = solver.result(seen, played)
            if not solver.improve(seen, result):
                continue
            # A hint searches less far, and what it misses is not held against the player.
            better = choice.hinted()
            if (best := solver.result(seen, better)) > result:
                cost = (best - result) / Result.WIN
                yield Mistake(number, played, better, True, best.reason, cost)


def _likely_mistakes(choices: Sequence[Choice]) -> Iterator[Mistake]:
    """The network names suspects, and play on sampled deals has to confirm them."""
    for (number, seen, played), better in islice(_suspects(choices), _SUSPECTS):
        if (reason := explain(seen, better, played)) is None:
            continue
        if (loss := likely_loss(seen, number, played, better)) is None:
            continue
        is_waste = _is_usual_duel(seen) and _wastes_trump(seen, played, better)
        least = _LEAST_COST_OF_A_TRUMP if is_waste else _LEAST_COST
        if loss.at_least >= least and _holds_to_the_end(seen, number, played, better):
            yield Mistake(number, played, better, False, reason, loss.mean)


def _holds_to_the_end(seen: View, number: int, played: Move, better: Move) -> bool:
    """Fresh deals are played out where two bouts mislead: near the end, and in unusual duels."""
    if seen.stock_size > _STOCK_NEAR_THE_END and (seen.players > 2 or _is_usual_duel(seen)):
        return True
    loss = likely_loss(seen, number + _OTHER_DEALS, played, better, inf)
    return loss is not None and loss.mean >= _LEAST_COST


def _is_usual_duel(seen: View) -> bool:
    return seen.players == 2 and not seen.rules.transfer and seen.rules.throwers != "nobody"


def likely_loss(
    seen: View, seed: int, played: Move, better: Move, bouts: float = _BOUTS_AHEAD
) -> Loss | None:
    """What one move costs against another, or None if too few deals fit to tell."""
    memory, rng = Memory(seen), Random(seed)
    deals = [memory.sample(rng) for _ in range(_DEALS)]
    if len({(*deal.hands, *deal.stock) for deal in deals}) < _LEAST_DIFFERENT_DEALS:
        return None
    plays = [to_play(move, seen.trump) for move in (played, better)]
    risks = try_out(deals, plays, bouts).values()
    costs = [worse - good for worse, good in zip(*risks, strict=True)]
    return Loss(fmean(costs), fmean(costs) - 2 * stdev(costs) / sqrt(_DEALS))


def _wastes_trump(view: View, played: Move, better: Move) -> bool:
    """Whether one plain card would have done what one trump did."""
    trumps = [[card.suit == view.trump for card in move.played] for move in (played, better)]
    return played.kind == better.kind and trumps == [[True], [False]]


def _suspects(choices: Sequence[Choice]) -> Iterator[tuple[Choice, Move]]:
    """Moves that look bad and were not the hint, each with the hint. The worst first."""
    suspicions = [(_suspicion(choice), choice) for choice in choices]
    for suspicion, choice in sorted(suspicions, key=lambda pair: -pair[0]):
        if suspicion >= _LEAST_SUSPICION and (hinted := choice.hinted()) != choice.played:
            yield choice, hinted


def _suspicion(choice: Choice) -> float:
    position, played = Memory(choice.view).imagine(), to_play(choice.played, choice.view.trump)
    options = position.options()
    risks = judge(position, [*options, played])
    return risks[played] - min(risks[option] for option in options)
