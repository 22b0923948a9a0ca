"""`strong` and `hard`: try each play on deals that agree with what was seen, or solve the game."""

from collections.abc import Callable
from math import inf
from random import Random
from typing import NamedTuple

from durak_bot.rules import Move, View

from .endgame import MOST_POSITIONS, is_solvable, narrow
from .evaluation import RISK_OF_A_DRAW, fool_chances
from .memory import Memory
from .normal import normal_play, play_on
from .position import Play, Position


class _Effort(NamedTuple):
    """The search is bounded by work, not time, so that the same random numbers give one move."""

    deals_by_round: tuple[int, ...]  # the worse half of the plays is dropped between rounds
    positions: int  # for the solver


_HARD = _Effort((16, 16, 32), MOST_POSITIONS)
_STRONG = _Effort((3,), 60)
_MOST_BOUTS = 4000

_BOUTS_AHEAD_WITHOUT_STOCK = 3
_STOCK_SMALL_ENOUGH_TO_PLAY_OUT = 6
# The rules of thumb give way only to a play that looks this much safer, not to sampling noise.
_DOUBT = 0.002


def hard_move(view: View, rng: Random, is_late: Callable[[], bool]) -> Move:
    """Once `is_late` says so, the best move found so far is the answer."""
    return _move(view, rng, is_late, _HARD)


def strong_move(view: View, rng: Random, is_late: Callable[[], bool]) -> Move:
    return _move(view, rng, is_late, _STRONG)


def _move(view: View, rng: Random, is_late: Callable[[], bool], effort: _Effort) -> Move:
    memory = Memory(view)
    position = memory.imagine()
    habit = normal_play(position)
    plays = [habit, *(play for play in position.options() if play != habit)]
    if len(plays) == 1:
        best = habit
    elif is_solvable(position):
        plays = narrow(position, plays, effort.positions, is_late)
        best = min(plays, key=lambda play: _try(position.copy(), play))
    else:
        best = _safest(memory, plays, effort, rng, is_late)
    return memory.move_for(best)


def _safest(
    memory: Memory, plays: list[Play], effort: _Effort, rng: Random, is_late: Callable[[], bool]
) -> Play:
    """Every play meets the same deals, so that luck cancels out. The first is the favourite."""
    favourite = plays[0]
    risks = dict.fromkeys(plays, 0.0)
    bouts = 0
    for deals in effort.deals_by_round:
        for _ in range(deals):
            if bouts >= _MOST_BOUTS or is_late():
                break
            deal = memory.sample(rng)
            for play in plays:
                position = deal.copy()
                risks[play] += _try(position, play) + (0 if play == favourite else _DOUBT)
                bouts += position.bout - deal.bout
        plays = sorted(plays, key=risks.__getitem__)[: max(2, (len(plays) + 1) // 2)]
    return plays[0]


def _try(position: Position, play: Play) -> float:
    """The mover's risk after this play, if everyone goes on by the rules of thumb."""
    seat, stock_size = position.mover, len(position.stock)
    judged_at = position.bout + (1 if stock_size else _BOUTS_AHEAD_WITHOUT_STOCK)
    position.make(play)
    play_on(position, judged_at - position.bout)
    risk = _risk(position, seat)
    if stock_size > _STOCK_SMALL_ENOUGH_TO_PLAY_OUT:
        return risk
    # Near the end, single cards decide, and playing on sees what the evaluation cannot.
    play_on(position, inf)
    return (risk + _risk(position, seat)) / 2


def _risk(position: Position, seat: int) -> float:
    side = range(seat % 2, len(position.hands), 2) if position.rules.teams else (seat,)
    if not position.is_over:
        return sum(chance for holder, chance in fool_chances(position).items() if holder in side)
    if not (losers := position.losers()):
        return RISK_OF_A_DRAW
    # A draw by endless takes counts as a loss: nobody wants to sit through it.
    return float(any(loser in side for loser in losers))
