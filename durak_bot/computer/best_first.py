"""An open ending that is too large to solve: the most promising line is deepened, again and again.

This is best-first minimax. The network values each play until something is known beyond it.
"""

from collections.abc import Callable

from .evaluation import settled_risk
from .lookahead import judge
from .position import Play, Position


class _Node:
    """A choice. Every risk is that of the seat for which the search is made."""

    def __init__(self, position: Position, seat: int) -> None:
        self._position, self._seat = position, seat
        self._is_own = position.mover == seat
        glance = judge(position, position.options())
        self.risks = glance if self._is_own else {play: 1 - risk for play, risk in glance.items()}
        self._next: dict[Play, _Node] = {}

    @property
    def best(self) -> Play:
        return (min if self._is_own else max)(self.risks, key=self.risks.__getitem__)

    def deepen(self) -> bool:
        """Along the best line. False if that already reaches the game's end."""
        play = self.best
        if (node := self._next.get(play)) is not None:
            has_grown = node.deepen()
        else:
            position = self._position.after(play)
            while not position.is_over and len(options := position.options()) == 1:
                position.make(options[0])
            if (risk := settled_risk(position, self._seat)) is not None:
                has_grown, self.risks[play] = risk != self.risks[play], risk
                return has_grown
            node = self._next[play] = _Node(position, self._seat)
            has_grown = True
        self.risks[play] = node.risks[node.best]
        return has_grown


def searched_risks(
    position: Position, steps: int, is_late: Callable[[], bool]
) -> dict[Play, float]:
    root = _Node(position, position.mover)
    for _ in range(steps):
        if is_late() or not root.deepen():
            break
    return root.risks
