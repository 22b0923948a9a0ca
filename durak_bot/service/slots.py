"""The messages that a table keeps up, by name."""

from .table import Seat, Table

MAIN = "main"  # the lobby, then the board; in a private game, the lobby, then the hand
RESULT = "result"


def hand_slot(table: Table, seat: Seat) -> str:
    return MAIN if table.is_private else f"hand:{seat.key}"


def nudge_slot(seat: Seat) -> str:
    return f"nudge:{seat.key}:{seat.nudges}"
