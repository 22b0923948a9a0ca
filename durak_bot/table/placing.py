"""The order in which a game's players finished."""

from .phases import Ended
from .seats import Standing

# At up to five seats it divides into whole steps, and into whole halves of them for ties.
MOST_POINTS = 24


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


def points(table: Ended) -> dict[int, int]:
    """For a tournament, by position: evenly from the most down to none.

    So the mean is the same at a table of any size. Without a result, only a forfeit counts.
    """
    placed = {} if table.outcome.closure else places(table)
    last = len(placed) - 1
    earned = {i: round(MOST_POINTS * (1 - place / last)) for i, place in placed.items() if last}
    return earned | dict.fromkeys(table.forfeits, 0)
