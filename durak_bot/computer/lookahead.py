"""Plays tried out on sampled deals, with the network choosing for every seat from its own view."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from .evaluation import settled_risk
from .normal import normal_play
from .position import Play, Position

if TYPE_CHECKING:
    from .network import Network

# While the stock lasts no rule ends a circle of takes, and the network would go round for ever.
_MOST_BOUTS = 60


def network_for(position: Position) -> "Network":
    return _learned("duel" if len(position.hands) == 2 else "crowd")


@cache
def _learned(name: str) -> "Network":
    # Imported here, so that only a process that searches carries NumPy.
    from .network import Network, network_file

    return Network.load(network_file(name))


def judge(position: Position, plays: Sequence[Play]) -> dict[Play, float]:
    """The mover's risk after each play, by the network alone, with no search."""
    return dict(zip(plays, network_for(position).risks([(position, plays)])[0], strict=True))


def try_out(
    deals: Sequence[Position], plays: Sequence[Play], bouts: float, by_habit: int = 0
) -> dict[Play, list[float]]:
    """For each play, the mover's risk on each deal, at his first choice after that many bouts.

    If he is out by then, a partner's choice stands for his. On the first `by_habit` deals, his
    opponents follow the rules of thumb instead of the network.
    """
    network, side = network_for(deals[0]), deals[0].rules.side
    seat, judged_at = deals[0].mover, deals[0].bout + min(bouts, _MOST_BOUTS)
    lines = [deal.after(play) for play in plays for deal in deals]
    risks: dict[int, float] = {}
    while len(risks) < len(lines):
        choices = {}
        for number, line in enumerate(lines):
            while number not in risks:
                if (risk := settled_risk(line, seat)) is not None:
                    risks[number] = risk
                elif number % len(deals) < by_habit and side(line.mover) != side(seat):
                    line.make(normal_play(line))
                elif len(options := line.options()) > 1:
                    choices[number] = line, options
                    break
                else:
                    line.make(options[0])
        judged = network.risks(list(choices.values())) if choices else []
        for (number, (line, options)), own in zip(choices.items(), judged, strict=True):
            stands_in = not line.hands[seat] and side(line.mover) == side(seat)
            if line.bout >= judged_at and (line.mover == seat or stands_in):
                risks[number] = min(own)
            else:
                line.make(options[own.index(min(own))])
    in_order = (risks[number] for number in range(len(lines)))
    return {play: [next(in_order) for _ in deals] for play in plays}
