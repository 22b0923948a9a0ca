"""Two players and no hidden card: the game can be solved."""

from collections.abc import Callable
from contextlib import suppress

from durak_bot.rules import TAKES_FOR_A_DRAW

from .normal import normal_play
from .position import Play, Position

MOST_POSITIONS = 40_000  # for a move or a hint, which somebody is waiting for
_MOST_PLAYS_DEEP = 400  # well inside Python's recursion limit
_POSITIONS_BETWEEN_CLOCK_CHECKS = 256


class TooHard(Exception):
    """The proof needs more work or time than it was given."""


def is_solvable(position: Position) -> bool:
    """With two players left, all is known once the stock is down to its face-up card."""
    return len(position.seating.holders) == 2 and len(position.stock) <= 1


def narrow(
    position: Position, plays: list[Play], positions: int, is_late: Callable[[], bool]
) -> list[Play]:
    """The best of `plays`: one, or several if solving does not tell them apart.

    A forced win comes first, and then a forced draw. Among what is left, it prefers a play that
    does better than that against an opponent who follows the rules of thumb.
    """
    with suppress(TooHard):
        prover = Prover(position, positions, is_late)
        for play in plays:
            if prover.can_force(position.after(play), draw_will_do=False):
                return [play]
        drawing = [p for p in plays if prover.can_force(position.after(p), draw_will_do=True)]
        plays = drawing or plays
    with suppress(TooHard):
        prover = Prover(position, positions // 2, is_late, opponent_is_normal=True)
        for draw_will_do in (False, True):
            for play in plays:
                if prover.can_force(position.after(play), draw_will_do):
                    return [play]
    return plays


class Prover:
    """Proves results for the mover of `start`, looking at no more than `positions` positions."""

    def __init__(
        self,
        start: Position,
        positions: int,
        is_late: Callable[[], bool],
        opponent_is_normal: bool = False,
    ) -> None:
        self._seat = start.mover
        self._positions_left = positions
        self._is_late = is_late
        self._opponent_is_normal = opponent_is_normal
        self._proved: dict[tuple[int, ...], bool] = {}
        # Without transfers every take shrinks the attacker's hand, so a run of takes is short.
        longest_run = start.takes_in_a_row + sum(start.hands).bit_count() + start.table.bit_count()
        self._takes_matter = start.rules.transfer or longest_run + 1 >= TAKES_FOR_A_DRAW

    def can_force(self, position: Position, draw_will_do: bool, depth: int = 0) -> bool:
        """Whether the seat wins from here, whatever the opponent does. Raises TooHard."""
        if position.is_over:
            losers = position.losers()
            return self._seat not in losers if len(losers) == 1 else draw_will_do
        if position.table:
            return self._try_plays(position, draw_will_do, depth)
        key = (
            position.hands[position.attacker],
            position.hands[position.defender],
            position.attacker,
            position.cap,
            position.shown_trumps,
            len(position.stock),
            position.takes_in_a_row if self._takes_matter else 0,
            draw_will_do,
        )
        if (result := self._proved.get(key)) is None:
            result = self._proved[key] = self._try_plays(position, draw_will_do, depth)
        return result

    def _try_plays(self, position: Position, draw_will_do: bool, depth: int) -> bool:
        self._positions_left -= 1
        if self._positions_left < 0 or depth > _MOST_PLAYS_DEEP:
            raise TooHard
        if self._positions_left % _POSITIONS_BETWEEN_CLOCK_CHECKS == 0 and self._is_late():
            raise TooHard
        is_own_turn = position.mover == self._seat
        is_foreseen = self._opponent_is_normal and not is_own_turn
        for play in [normal_play(position)] if is_foreseen else position.options():
            if self.can_force(position.after(play), draw_will_do, depth + 1) == is_own_turn:
                return is_own_turn
        return not is_own_turn
