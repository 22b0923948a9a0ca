"""Format 2: before passing in advance, strangers, ratings and tournaments."""

from ..tables import TableRow
from .writing import Document


def upgrade(old: Document, _row: TableRow) -> Document:
    return old | {
        "among_strangers": False,
        "round": None,
        "offers_computer": False,
        "players": [
            player | {"passes_ahead": False, "may_be_absent": False}
            for player in old.get("players", ())
        ],
        "outcome": old.get("outcome", {}) | {"was_cut_short": False},
        "ratings": [],
    }
