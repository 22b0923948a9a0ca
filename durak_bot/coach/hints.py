"""A move for the player, and one reason for it."""

from dataclasses import dataclass
from random import Random

from durak_bot.computer.endgame import MOST_POSITIONS, TooHard
from durak_bot.computer.master import master_move
from durak_bot.rules import Move, MoveKind, View

from .proofs import Result, Solver, is_open
from .reasons import Reason, Why, explain


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    reason: Reason


def hint_rng(moves_made: int) -> Random:
    """For the hint after that many moves of a game. A review uses it to get the same hint again."""
    return Random(moves_made)


def hint(view: View, rng: Random) -> Hint:
    """`master`'s move, however long it takes. Raises ValueError if the seat has no move."""
    if not view.legal:
        raise ValueError("this seat has no move to make")
    if len(view.legal) == 1:
        return Hint(view.legal[0], Reason(Why.ONLY_MOVE))
    move = master_move(view, rng, is_late=lambda: False)
    # A seat that may throw in while the defender thinks may also wait, which is no move to solve.
    may_wait = view.seat != view.defender and view.unbeaten and not view.taking
    if is_open(view) and not may_wait and (solved := _solved(view, move)):
        return solved
    reason = explain(view, move, _obvious_alternative(view, move))
    return Hint(move, reason or Reason(Why.NOTHING_BETTER))


def _solved(view: View, move: Move) -> Hint | None:
    """`move`, or one that is proved better. None if the ending is too large to say anything."""
    solver = Solver(view, MOST_POSITIONS)
    try:
        result = solver.result(view, move)
    except TooHard:
        return None
    try:
        move, result = solver.improve(view, result) or (move, result)
    except TooHard:
        if result == Result.LOSS:
            # This move loses, but not every move is known to.
            return Hint(move, Reason(Why.NOTHING_BETTER))
    return Hint(move, result.reason)


def _obvious_alternative(view: View, move: Move) -> Move:
    """The cheapest other card that could be played in its place, or else to play none."""
    others = [other for other in view.legal if other != move]
    singles = [
        other
        for other in others
        if len(other.played) == 1 and other.played[0] not in move.played
        # To beat another attacking card is to go on with the same defence.
        if not (move.kind == other.kind == MoveKind.BEAT and move.cards[0] != other.cards[0])
    ]
    return min(singles, key=lambda other: other.played[0].cost(view.trump), default=others[-1])
