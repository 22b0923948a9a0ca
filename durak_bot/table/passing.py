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
    for position in _unscheduled(table):
        is_last = position == table.game.throwers[-1]
        in_a_row = 1 if is_last else _pass_in_a_row(table, position, now, rng)[1]
        pauses = (rng.lognormvariate(math.log(_USUAL_WAIT), _SPREAD) for _ in range(in_a_row))
        wait = sum(min(max(each, _SHORTEST_WAIT) * pause, limits.throw_in) for each in pauses)
        table = table.with_player(position, passes_at=now + wait)
    return table


def next_at(table: Playing) -> float:
    return min((p.passes_at for p in table.players if p.passes_at is not None), default=math.inf)


def make_next(table: Playing, now: PlayTime, rng: Random) -> Playing | Ended:
    position = [player.passes_at for player in table.players].index(next_at(table))
    return _pass_in_a_row(table, position, now, rng)[0]


def _unscheduled(table: Playing) -> list[int]:
    idle = (i for i in flow.idle_throwers(table) if not table.seats[i].computer_plays)
    return [position for position in idle if table.players[position].passes_at is None]


def _pass_in_a_row(
    table: Playing, position: int, now: PlayTime, rng: Random
) -> tuple[Playing | Ended, int]:
    """With those whose turn to pass comes next, and their number. One change stores them all."""
    after, count = flow.play(table, position, PASS, now, rng), 1
    is_in_turn = table.rules.throw_in != "anyone"
    while is_in_turn and isinstance(after, Playing) and (following := _unscheduled(after)):
        after, count = flow.play(after, following[0], PASS, now, rng), count + 1
    return after, count


def _pass_all(table: Playing | Ended, now: PlayTime, rng: Random) -> Playing | Ended:
    while isinstance(table, Playing) and (idle := flow.idle_throwers(table)):
        table = flow.play(table, idle[0], PASS, now, rng)
    return table
