"""Format 1: one flat document for every phase, with what the chat showed mixed in.

Migration 0002 took the chat's part from it.
"""

from durak_bot.rules import Card, Suit, format_cards

from ..tables import TableRow
from .writing import Document


def upgrade(old: Document, row: TableRow) -> Document:
    seats = old["seats"]
    deal = old["game"] and _deal(old)
    players = [_player(seat, old["nudged"] == position) for position, seat in enumerate(seats)]
    kept = ("rematch_of", "rules", "pace", "host_key", "active_at", "next_key", "deals_by_itself")
    return {
        **{name: old[name] for name in kept},
        "venue": {"title": old["title"], "language": old["language"]},
        "origin": "opened" if old["rematch_of"] is None else "rematch",
        # It kept no score of a series, which therefore starts here.
        "series_games": 0,
        "seats": [_seat(seat) for seat in seats],
        "barred": [],
        "booked": [],
        "rematch": None,
        "deal": deal,
        "players": players,
        "outcome": {
            "going_out": deal["going_out"] if deal else [],
            "fools": old["game"]["fools"] if row.status == "finished" else [],
            "forfeits": [i for i, player in enumerate(players) if player["has_forfeited"]],
            "closure": old["closure"],
            "epaulettes": None,
        },
        "fool_counts": [[seat["key"], *seat["tally"]] for seat in seats if seat["tally"]],
    }


def _seat(seat: Document) -> Document:
    return seat | {
        "left_group": seat["left_chat"],
        "acted_at": seat["tapped_at"],
        "series_fools": 0,
    }


def _deal(old: Document) -> Document:
    out_in = [seat["out_in_bout"] for seat in old["seats"]]
    bout = old["last_bout"]
    return {
        **{name: old[name] for name in ("deck", "last_fool", "game", "move_count")},
        "events": [
            [event["seat"], event["kind"], _move(event["move"]), event["timed_out"]]
            for event in old["events"]
            if event["kind"] not in ("left", "kicked", "away")  # the seat's standing tells these
        ],
        "authors": [],
        "bouts": [_bout(bout, old["game"]["bout"] - 1)] if bout else [],
        "going_out": [
            [position for position, own in enumerate(out_in) if own == number]
            for number in sorted(set(out_in) - {None})
        ],
    }


def _bout(bout: Document, number: int) -> Document:
    return bout | {
        "number": number,
        "table": [_cards(pair) for pair in bout["table"]],
        "authors": [],
    }


def _player(seat: Document, is_nudged: bool) -> Document:
    ask = seat["ask"]
    return seat | {
        "turn": ask
        and ask | {"began": ask["since"], "since": ask["started"], "is_running": ask["delivered"]},
        "slow_turns": seat["nudges"],
        "is_slow": is_nudged,
        "declined": " ".join(seat["declined"]),
        # The format does not tell of the few who left with their last card already on the table.
        "has_forfeited": seat["standing"] == "left",
        "moved_in_bout": 0,
        "tips": [],
    }


def _move(move: Document | None) -> str | None:
    return f"{move['kind']} {_cards(move['cards'])}" if move else None


def _cards(cards: list[list[int] | None]) -> str:
    return format_cards(Card(rank, Suit(suit)) for rank, suit in filter(None, cards))
