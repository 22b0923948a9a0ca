"""A prover that reaches further, because the network tells it which play to try first."""

from collections.abc import Callable

from .endgame import Key, Prover
from .lookahead import judge
from .position import Play, Position

# With fewer cards in play, trying every play costs less than asking.
_FEWEST_CARDS_TO_ASK = 9
_POSITIONS_AN_ANSWER_COSTS = 30


class GuidedProver(Prover):
    """Its results are as exact: the network changes only the order."""

    def __init__(
        self,
        start: Position,
        positions: int,
        is_late: Callable[[], bool],
        opponent_is_normal: bool = False,
    ) -> None:
        super().__init__(start, positions, is_late, opponent_is_normal)
        self._orders: dict[Key, list[Play]] = {}

    def in_order(self, position: Position) -> list[Play]:
        plays = position.options()
        cards = sum(position.hands) | (position.table if position.taking else position.unbeaten)
        if len(plays) < 2 or cards.bit_count() < _FEWEST_CARDS_TO_ASK:
            return plays
        if (key := self._whole(position)) not in self._orders:
            self._positions_left -= _POSITIONS_AN_ANSWER_COSTS
            self._orders[key] = sorted(plays, key=judge(position, plays).__getitem__)
        return self._orders[key]

    def _key(self, position: Position) -> Key | None:
        """Cards that are thrown in in another order lead to the same position."""
        return self._whole(position) if position.attacks > 2 else super()._key(position)

    def _whole(self, position: Position) -> Key:
        return (
            *position.hands,
            position.table,
            position.unbeaten,
            position.attacker,
            position.mover,
            position.taking,
            position.passed,
            position.cap,
            position.shown_trumps,
            len(position.stock),
            position.takes_in_a_row if self._takes_matter else 0,
        )
