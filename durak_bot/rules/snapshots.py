"""A game in progress as plain JSON values, for storage."""

from collections.abc import Mapping
from typing import Any

from .cards import format_cards, parse_card, parse_cards
from .game import Game, Pair
from .house import Rules


def to_snapshot(game: Game) -> dict[str, Any]:
    shown_trumps = format_cards(sorted(game.shown_trumps))
    return {
        "rules": game.rules.differences(),
        "trump_card": str(game.trump_card),
        "hands": [format_cards(sorted(hand)) for hand in game.hands],
        "stock": format_cards(game.stock),
        "attacker": game.attacker,
        "defender": game.defender,
        "table": [format_cards(filter(None, pair)) for pair in game.table],
        "taking": game.taking,
        "passed": sorted(game.passed),
        "discard": format_cards(sorted(game.discard)),
        "shown": format_cards(sorted(game.shown)),
        "out": sorted(game.out),
        "bout": game.bout,
        "takes_in_a_row": game.takes_in_a_row,
        "is_over": game.is_over,
        "fools": list(game.fools),
        **({"shown_trumps": shown_trumps} if shown_trumps else {}),
        **({"stalled_takes": game.stalled_takes} if game.stalled_takes else {}),
    }


def from_snapshot(snapshot: Mapping[str, Any]) -> Game:
    """Raises ValueError if the snapshot is damaged."""
    try:
        game = Game(
            rules=Rules.from_differences(snapshot["rules"]),
            trump_card=parse_card(snapshot["trump_card"]),
            hands=tuple(frozenset(parse_cards(hand)) for hand in snapshot["hands"]),
            stock=parse_cards(snapshot["stock"]),
            attacker=snapshot["attacker"],
            defender=snapshot["defender"],
            table=tuple(Pair(*parse_cards(pair)) for pair in snapshot["table"]),
            taking=snapshot["taking"],
            passed=frozenset(snapshot["passed"]),
            discard=frozenset(parse_cards(snapshot["discard"])),
            shown=frozenset(parse_cards(snapshot["shown"])),
            out=frozenset(snapshot["out"]),
            bout=snapshot["bout"],
            takes_in_a_row=snapshot["takes_in_a_row"],
            is_over=snapshot["is_over"],
            fools=tuple(snapshot["fools"]),
            shown_trumps=frozenset(parse_cards(snapshot.get("shown_trumps", ""))),
            stalled_takes=snapshot.get("stalled_takes", 0),
        )
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError("the stored game lacks a field or has one of the wrong kind") from error
    piles = (*game.hands, game.stock, game.discard, game.table_cards)
    if not len(frozenset().union(*piles)) == sum(map(len, piles)) == game.rules.deck_size:
        raise ValueError("the stored game does not hold each card once")
    if game.attacker not in range(game.players) or game.defender not in range(game.players):
        raise ValueError("the stored game names a seat that it does not have")
    return game
