"""Likely mistakes: the network names suspects, and play on sampled deals has to confirm them."""

from collections.abc import Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from durak_bot.computer.lookahead import judge, try_out
from durak_bot.computer.memory import Memory
from durak_bot.computer.position import to_play
from durak_bot.rules import Move, View

from .explaining import explain
from .mistakes import Choice, Mistake

_SUSPECTS = 3
_LEAST_SUSPICION = 0.03
_DEALS = 160
_BOUTS_AHEAD = 2
# With fewer different deals, one slip in a line of play would pass for a certainty.
_LEAST_DIFFERENT_DEALS = 20
_LEAST_COST = 0.04  # after two standard errors are taken off
# Two bouts show only part of a wasted trump's cost, as playing on to the end finds.
_LEAST_COST_OF_A_TRUMP = 0.01


class _Suspect(NamedTuple):
    suspicion: float
    choice: Choice
    better: Move


def likely_mistakes(choices: Sequence[Choice]) -> Iterator[Mistake]:
    suspects = sorted(map(_suspect, choices), key=lambda suspect: -suspect.suspicion)
    for suspicion, (number, view, played), better in suspects[:_SUSPECTS]:
        if suspicion < _LEAST_SUSPICION:
            return
        memory, rng = Memory(view), Random(number)
        deals = [memory.sample(rng) for _ in range(_DEALS)]
        if len({(*deal.hands, *deal.stock) for deal in deals}) < _LEAST_DIFFERENT_DEALS:
            continue
        plays = [to_play(move, view.trump) for move in (played, better)]
        risks = try_out(deals, plays, _BOUTS_AHEAD).values()
        costs = [worse - good for worse, good in zip(*risks, strict=True)]
        least = _LEAST_COST_OF_A_TRUMP if _wastes_trump(view, played, better) else _LEAST_COST
        if fmean(costs) - 2 * stdev(costs) / sqrt(_DEALS) >= least:
            reason = explain(view, better, played)
            yield Mistake(number, played, better, False, reason, fmean(costs))


def _wastes_trump(view: View, played: Move, better: Move) -> bool:
    """Whether one plain card would have done what one trump did."""
    trumps = [[card.suit == view.trump for card in move.played] for move in (played, better)]
    return played.kind == better.kind and trumps == [[True], [False]]


def _suspect(choice: Choice) -> _Suspect:
    memory, played = Memory(choice.view), to_play(choice.played, choice.view.trump)
    position = memory.imagine(memory.unseen)
    options = position.options()
    risks = judge(position, [*options, played])
    best = min(options, key=risks.__getitem__)
    return _Suspect(risks[played] - risks[best], choice, memory.move_for(best))
