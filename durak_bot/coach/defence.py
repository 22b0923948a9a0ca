"""The best defence in an open ending, and how much it asks of the player."""

from durak_bot.computer.endgame import Prover
from durak_bot.computer.position import Play, Position

from .proofs import Result, result_of

# Counting decisions looks at every line that wins, and transfers make those endless.
_MOST_CARDS_TO_COUNT = 10


class Defence:
    """Against the seat that `prover` proves for. It raises TooHard when the prover does."""

    def __init__(self, prover: Prover, seat: int) -> None:
        self._prover = prover
        self._seat = seat
        self._counted: dict[tuple[int, ...], int] = {}

    def answer(self, position: Position) -> Play:
        """It gives nothing away. If it cannot stop the player, it leaves the most ways to err."""
        result = result_of(self._prover, position)
        best = (
            play
            for play in position.options()
            if result_of(self._prover, position.after(play)) == result
        )
        is_small = (sum(position.hands) | position.table).bit_count() <= _MOST_CARDS_TO_COUNT
        if result == Result.LOSS or position.rules.transfer or not is_small:
            return next(best)
        return max(best, key=lambda play: self.decisions(position.after(play), result))

    def decisions(self, position: Position, goal: Result) -> int:
        """How often the player can still play a wrong card, on their shortest way to the goal."""
        if position.is_over:
            return 0
        if position.table:
            return self._count(position, goal)
        key = (*position.hands, position.attacker, len(position.stock), goal)
        if key not in self._counted:
            self._counted[key] = self._count(position, goal)
        return self._counted[key]

    def _count(self, position: Position, goal: Result) -> int:
        afters = {play: position.after(play) for play in position.options()}
        if position.mover != self._seat:
            return max(self.decisions(after, goal) for after in afters.values())
        draw_will_do = goal == Result.DRAW
        right = [p for p, after in afters.items() if self._prover.can_force(after, draw_will_do)]
        may_err = any(play[1] and play not in right for play in afters)
        return may_err + min(self.decisions(afters[play], goal) for play in right)
