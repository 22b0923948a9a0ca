"""Plays tried out on sampled deals, with the network choosing for every seat from its own view."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from .evaluation import settled_risk
from .position import Play, Position

if TYPE_CHECKING:
    from .network import Network

# While the stock lasts no rule ends a circle of takes, and the network would go round for ever.
_MOST_BOUTS = 60


@cache
def learned_network() -> "Network":
    # Imported here, so that only a process that searches carries NumPy.
    from .network import NETWORK_FILE, Network

    return Network.load(NETWORK_FILE)


def judge(position: Position, plays: Sequence[Play]) -> dict[Play, float]:
    """The mover's risk after each play, by the network alone, with no search."""
    return dict(zip(plays, learned_network().risks([(position, plays)])[0], strict=True))


def try_out(
    deals: Sequence[Position], plays: Sequence[Play], bouts: float
) -> dict[Play, list[float]]:
    """For each play, the mover's risk on each deal, at his first choice after that many bouts."""
    seat, judged_at = deals[0].mover, deals[0].bout + min(bouts, _MOST_BOUTS)
    lines = [deal.after(play) for play in plays for deal in deals]
    risks: dict[int, float] = {}
    while len(risks) < len(lines):
        choices = {}
        for number, line in enumerate(lines):
            while number not in risks:
                if (risk := settled_risk(line, seat)) is not None:
                    risks[number] = risk
                elif len(options := line.options()) > 1:
                    choices[number] = line, options
                    break
                else:
                    line.make(options[0])
        judged = learned_network().risks(list(choices.values())) if choices else []
        for (number, (line, options)), own in zip(choices.items(), judged, strict=True):
            if line.mover == seat and line.bout >= judged_at:
                risks[number] = min(own)
            else:
                line.make(options[own.index(min(own))])
    in_order = (risks[number] for number in range(len(lines)))
    return {play: [next(in_order) for _ in deals] for play in plays}
