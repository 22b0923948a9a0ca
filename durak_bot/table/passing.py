"""Automatic passes among people. One that came at once would tell what a player lacks."""

import math
from random import Random

from durak_bot.rules import PASS

from . import flow
from .clock import PlayTime, TimeLimits
from .phases import Ended, Playing

# In pauses of the computer. People mostly pass within a few seconds, and sometimes much later.
_USUAL_WAIT, _SHORTEST_WAIT, _SPREAD = 2.0, 0.7, 0.6


def schedule(
    table: Playing, pause: float, limits: TimeLimits, now: PlayTime, rng: Random
) -> Playing | Ended:
    """Set the time of each pass that is to be made for a person. A computer has its own `pause`."""
    if not pause:
        return _pass_all(table, now, rng)
    for position in flow.idle_throwers(table):
        if table.players[position].passes_at is None and not table.seats[position].computer_plays:
            pauses = max(rng.lognormvariate(math.log(_USUAL_WAIT), _SPREAD), _SHORTEST_WAIT)
            table = table.with_player(
                position, passes_at=now + min(pauses * pause, limits.throw_in)
            )
    return table


def next_at(table: Playing) -> float:
    return min((p.passes_at for p in table.players if p.passes_at is not None), default=math.inf)


def make_next(table: Playing, now: PlayTime, rng: Random) -> Playing | Ended:
    position = [player.passes_at for player in table.players].index(next_at(table))
    return flow.play(table, position, PASS, now, rng)


def _pass_all(table: Playing | Ended, now: PlayTime, rng: Random) -> Playing | Ended:
    while isinstance(table, Playing) and (idle := flow.idle_throwers(table)):
        table = flow.play(table, idle[0], PASS, now, rng)
    return table
