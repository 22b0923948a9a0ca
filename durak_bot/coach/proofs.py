"""What the exact solver can say of a seat's moves, once no card is hidden from it."""

from enum import IntEnum

from durak_bot.computer.endgame import Prover, is_solvable
from durak_bot.computer.memory import Memory
from durak_bot.computer.position import Position, to_play
from durak_bot.rules import Move, View

from .reasons import Reason, Why


class Result(IntEnum):
    """With best play on both sides."""

    LOSS = 0
    DRAW = 1
    WIN = 2

    @property
    def reason(self) -> Reason:
        return Reason((Why.LOSES_BY_FORCE, Why.DRAWS_BY_FORCE, Why.WINS_BY_FORCE)[self])


def is_open(view: View) -> bool:
    """Whether the seat has at most one rival left, and can work out where every card is."""
    position = Memory(view).imagine()
    # Whoever has played their last card is as good as out, though the bout is not over.
    others = [seat for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
    rivals = [seat for seat in others if view.are_opponents(position.mover, seat)]
    return is_solvable(position) or (not view.stock_size and len(others) == len(rivals) <= 1)


def result_of(prover: Prover, position: Position) -> Result:
    if prover.can_force(position, draw_will_do=False):
        return Result.WIN
    return Result.DRAW if prover.can_force(position, draw_will_do=True) else Result.LOSS


class Solver:
    """For `first` and the seat's later views. It raises TooHard after that many `positions`."""

    def __init__(self, first: View, positions: int) -> None:
        self.prover = Prover(Memory(first).imagine(), positions, is_late=lambda: False)

    def result(self, view: View, move: Move) -> Result:
        return result_of(self.prover, Memory(view).imagine().after(to_play(move, view.trump)))

    def improve(self, view: View, result: Result) -> tuple[Move, Result] | None:
        """The best move, if it does better than `result`."""
        position = Memory(view).imagine()
        for goal in (Result.WIN, Result.DRAW):
            for play in position.options() if goal > result else ():
                if self.prover.can_force(position.after(play), goal == Result.DRAW):
                    return Memory(view).move_for(play), goal
        return None
