"""Format 3: before absences counted, and before an automatic pass took time."""

from ..tables import TableRow
from .writing import Document

_LOOKS = {
    "four_colours": False,
    "by_suit": False,
    "speed": "normal",
    "sound": True,
    "reactions": True,
    "may_be_asked": True,
}


def upgrade(old: Document, row: TableRow) -> Document:
    outcome = old.get("outcome", {})
    kicked = [i for i, seat in enumerate(old["seats"]) if seat["standing"] == "kicked"]
    # Format 1 left a forfeit to be tallied at the game's end.
    was_tallied = row.format > 1
    gone = [seat["key"] for seat in old["seats"] if seat["standing"] != "seated"]
    return old | {
        "round": old["round"] and [*old["round"], False, gone],
        "rematch": old.get("rematch") and old["rematch"] | {"declined": [], "is_dealt": False},
        "seats": [
            seat
            | {
                "sat_at": _sat_at(seat, old, row),
                "person": seat["person"] and seat["person"] | _LOOKS,
            }
            for seat in old["seats"]
        ],
        "takes_either": False,
        "shuffle": None,
        "challenge": None,
        "first_beaten": [],
        "players": [
            player
            | {
                "passes_at": None,
                "left_early": False,
                "is_tallied": player["has_forfeited"] and was_tallied,
            }
            for player in old.get("players", ())
        ],
        "outcome": outcome
        | {"absent": [], "early": [], "keeps_places": False, "excused": kicked, "was_played": True}
        | ({"closure": None} if outcome.get("closure") == "conceded" else {}),
    }


def _sat_at(seat: Document, old: Document, row: TableRow) -> float | None:
    """No later than the lobby's last change."""
    is_waiting = row.status == "lobby" and seat["person"] and seat["standing"] == "seated"
    return old["active_at"] if is_waiting else None
