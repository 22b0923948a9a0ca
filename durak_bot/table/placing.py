"""The order in which a game's players finished."""

from .phases import Ended
from .seats import Standing


def places(table: Ended) -> dict[int, float]:
    """By position, from 0. Those who tie share the mean of their places.

    A forfeit is below the fool, partners share their side's fate, and whoever was kicked has none.
    """
    outcome = table.outcome
    out_at = {position: n for n, together in enumerate(outcome.going_out) for position in together}

    def lateness(position: int) -> tuple[bool, bool, int]:
        if position in outcome.forfeits:
            return True, True, 0
        if position in outcome.fools or table.rules.teams:
            return False, position in outcome.fools, 0
        return False, False, out_at.get(position, len(outcome.going_out))

    own = {i: lateness(i) for i, seat in enumerate(table.seats) if seat.standing != Standing.KICKED}
    order = sorted(own.values())
    return {i: order.index(late) + (order.count(late) - 1) / 2 for i, late in own.items()}
