"""What the end of a seat's game is worth, on the scale where being the fool is 1."""

from .position import Position

RISK_OF_A_DRAW = 0.4


def settled_risk(position: Position, seat: int) -> float | None:
    """For a seat that was in the game before the last play. None while it still is."""
    holders = position.seating.holders
    if not holders:
        return RISK_OF_A_DRAW if position.rules.draws else float(seat == position.defender)
    if seat not in holders:
        return 0.0
    # A draw by endless takes counts as a loss: nobody wants to sit through it.
    return 1.0 if position.is_over else None
