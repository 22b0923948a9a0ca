"""The deal. The caller shuffles."""

from collections import Counter
from collections.abc import Sequence

from .cards import Card, Suit, format_cards, full_deck
from .game import Game
from .house import HAND_SIZE, Rules


class Misdeal(Exception):
    """A hand calls for a redeal: shuffle again."""


def deal(
    cards: Sequence[Card], players: int, rules: Rules | None = None, last_fool: int | None = None
) -> Game:
    """Deal `cards` in the order given.

    Raises Misdeal if the rules call for a redeal, and ValueError if no such game can exist.
    """
    rules = rules or Rules()
    cards = tuple(cards)
    _check(cards, players, rules, last_fool)
    dealer = players - 1 if last_fool is None else last_fool
    order = [(dealer + 1 + step) % players for step in range(players)]
    hands = {
        seat: frozenset(cards[block * HAND_SIZE : (block + 1) * HAND_SIZE])
        for block, seat in enumerate(order)
    }
    if rules.redeal and any(map(_is_lopsided, hands.values())):
        raise Misdeal("a hand is all one colour or holds five of a suit")

    rest = cards[players * HAND_SIZE :]
    trump_card = rest[0] if rest else cards[-1]
    if last_fool is None:
        attacker = min(order, key=lambda seat: _claim_to_lead(hands[seat], trump_card.suit))
    else:
        attacker = (last_fool + (-1 if rules.fool_defends else 1)) % players
    return Game(
        rules=rules,
        trump_card=trump_card,
        hands=tuple(hands[seat] for seat in range(players)),
        stock=rest[1:] + rest[:1],
        attacker=attacker,
        defender=(attacker + 1) % players,
        shown=frozenset({trump_card}),
    )


def _check(cards: tuple[Card, ...], players: int, rules: Rules, last_fool: int | None) -> None:
    if not rules.seats(players):
        teams = " in two equal teams" if rules.teams else ""
        raise ValueError(f"{players} players cannot play with {rules.deck_size} cards{teams}")
    if last_fool is not None and last_fool not in range(players):
        raise ValueError(f"the last fool must be a seat from 0 to {players - 1}")
    deck = set(full_deck(rules.deck_size))
    faults = {
        "repeats": [card for card, count in Counter(cards).items() if count > 1],
        "should not hold": sorted(set(cards) - deck),
        "lacks": sorted(deck - set(cards)),
    }
    for fault, culprits in faults.items():
        if culprits:
            raise ValueError(f"the {rules.deck_size}-card deck {fault} {format_cards(culprits)}")


def _is_lopsided(hand: frozenset[Card]) -> bool:
    suits = Counter(card.suit for card in hand)
    return len({suit.is_red for suit in suits}) == 1 or max(suits.values()) >= 5


def _claim_to_lead(hand: frozenset[Card], trump: Suit) -> tuple[bool, int]:
    return min((card.suit != trump, card.rank) for card in hand)
