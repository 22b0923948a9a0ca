"""Sets of cards as integers, laid out so that a lower bit is a cheaper card.

The plain cards come first, three to a rank, and then the trumps. So `cards & -cards` is the
cheapest card of a set. The tables are indexed by a card's `bit_length()`.
"""

from collections.abc import Iterable

from durak_bot.rules import Card, Suit

RANKS = 13
_LOWEST_RANK = 2
_FIRST_TRUMP = 3 * RANKS

PLAIN = (1 << _FIRST_TRUMP) - 1
PLAIN_SUITS = tuple(sum(1 << 3 * rank + suit for rank in range(RANKS)) for suit in range(3))
TRUMPS = (1 << RANKS) - 1 << _FIRST_TRUMP

_CARDS = [1 << index for index in range(4 * RANKS)]
# Counted from the two, which is 0.
RANK = (-1, *(index // 3 for index in range(_FIRST_TRUMP)), *range(RANKS))
SAME_RANK = tuple(sum(card for card in _CARDS if RANK[card.bit_length()] == rank) for rank in RANK)
BEATERS = (
    0,
    *(
        (suit | TRUMPS) & -(card << 1)
        for card in _CARDS
        for suit in (*PLAIN_SUITS, TRUMPS)
        if card & suit
    ),
)


def to_bits(cards: Iterable[Card], trump: Suit) -> int:
    bits = 0
    for rank, suit in cards:
        if suit == trump:
            bits |= 1 << _FIRST_TRUMP + rank - _LOWEST_RANK
        else:
            bits |= 1 << 3 * (rank - _LOWEST_RANK) + suit - (suit > trump)
    return bits


def deck_bits(size: int) -> int:
    missing_ranks = RANKS - size // 4
    return PLAIN & PLAIN << 3 * missing_ranks | TRUMPS & TRUMPS << missing_ranks


def split(cards: int) -> list[int]:
    """The single cards of a set, cheapest first."""
    singles = []
    while cards:
        card = cards & -cards
        singles.append(card)
        cards ^= card
    return singles
