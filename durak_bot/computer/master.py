"""The `master` level: the network picks the likely plays, and a search decides between them."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from durak_bot.rules import Move, View

from .best_first import searched_risks
from .endgame import is_solvable, narrow
from .hard import hard_move
from .lookahead import judge, try_out
from .memory import Memory
from .normal import TAKES_THAT_LOOK_LIKE_A_CIRCLE
from .position import Play


class _Effort(NamedTuple):
    """The search is bounded by work, not time, so that the same random numbers give one move."""

    deals_by_round: tuple[int, ...]
    bouts: int
    reach: float  # a play that looks this much riskier than the best is dropped, before each round
    weight_of_glance: int  # in deals


_USUAL = _Effort((9, 9), bouts=1, reach=0.03, weight_of_glance=6)
# Near the end single cards decide, and the first glance misses more.
_NEAR_THE_END = _Effort((6, 6, 6), bouts=2, reach=0.1, weight_of_glance=3)
_STOCK_NEAR_THE_END = 7
_MOST_PLAYS = 3
_BY_HABIT = 0.45  # of the deals. Few opponents play as the network would
_STEPS_IN_AN_ENDING = 150
# The solver's work goes where it can succeed: it seldom settles an ending with more cards.
_MOST_CARDS_IN_REACH, _POSITIONS_IN_REACH, _POSITIONS_BEYOND = 14, 100_000, 20_000


def master_move(view: View, rng: Random, is_late: Callable[[], bool]) -> Move:
    """Once `is_late` says so, the best move found so far is the answer."""
    memory = Memory(view)
    position = memory.imagine()
    # The network would lead the same cards round for ever, where `hard` varies its play.
    if view.takes_in_a_row >= TAKES_THAT_LOOK_LIKE_A_CIRCLE and not is_solvable(position):
        return hard_move(view, rng, is_late)
    if not is_solvable(position):
        glance = judge(position, position.options())
        is_duel = len(position.seating.holders) == 2
        effort = _NEAR_THE_END if is_duel and view.stock_size <= _STOCK_NEAR_THE_END else _USUAL
        return memory.move_for(_safest(memory, glance, effort, rng, is_late))
    # The order counts when the ending is too large to solve.
    risks = searched_risks(position, _STEPS_IN_AN_ENDING, is_late)
    plays = sorted(risks, key=risks.__getitem__)
    is_in_reach = (sum(position.hands) | position.table).bit_count() <= _MOST_CARDS_IN_REACH
    positions = _POSITIONS_IN_REACH if is_in_reach else _POSITIONS_BEYOND
    return memory.move_for(narrow(position, plays, positions, is_late)[0])


def _safest(
    memory: Memory,
    glance: dict[Play, float],
    effort: _Effort,
    rng: Random,
    is_late: Callable[[], bool],
) -> Play:
    """Every play meets the same deals, so that luck cancels out."""
    weight = effort.weight_of_glance
    totals = {play: weight * risk for play, risk in glance.items()}
    plays = sorted(totals, key=totals.__getitem__)[:_MOST_PLAYS]
    for deals in effort.deals_by_round:
        plays = [play for play in plays if totals[play] - totals[plays[0]] < weight * effort.reach]
        if len(plays) == 1 or is_late():
            break
        samples = [memory.sample(rng) for _ in range(deals)]
        for play, risks in try_out(samples, plays, effort.bouts, int(deals * _BY_HABIT)).items():
            totals[play] += sum(risks)
        weight += deals
        plays.sort(key=totals.__getitem__)
    return plays[0]
