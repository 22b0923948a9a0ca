"""Cards and their text form."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

JACK, QUEEN, KING, ACE = 11, 12, 13, 14
_RANK_TEXT = {rank: str(rank) for rank in range(2, JACK)} | {
    JACK: "J",
    QUEEN: "Q",
    KING: "K",
    ACE: "A",
}


_SUIT_LETTERS = "SHDC"


class Suit(IntEnum):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3

    @property
    def letter(self) -> str:
        return _SUIT_LETTERS[self]

    @property
    def symbol(self) -> str:
        return "♠♥♦♣"[self]

    @property
    def is_red(self) -> bool:
        return self in (Suit.HEARTS, Suit.DIAMONDS)


class Card(NamedTuple):
    """Ranks run from 2 to 14 (ace). Cards sort by rank, then suit."""

    rank: int
    suit: Suit

    def __str__(self) -> str:
        return _RANK_TEXT[self.rank] + _SUIT_LETTERS[self.suit]

    def __repr__(self) -> str:
        return str(self)

    def beats(self, other: "Card", trump: Suit) -> bool:
        if self.suit == other.suit:
            return self.rank > other.rank
        return self.suit == trump

    def cost(self, trump: Suit) -> tuple[bool, int, Suit]:
        """A sort key: cheapest first, trumps last."""
        return self.suit == trump, self.rank, self.suit


def full_deck(size: int = 36) -> tuple[Card, ...]:
    """The `size` highest cards, in order."""
    return tuple(Card(rank, suit) for rank in range(ACE + 1 - size // 4, ACE + 1) for suit in Suit)


_TEXTS = {card: str(card) for card in full_deck(52)}
_BY_TEXT = {text: card for card, text in _TEXTS.items()}


def parse_card(text: str) -> Card:
    """Read a card such as `10H`. Raises ValueError for anything else."""
    try:
        return _BY_TEXT[text.strip().upper()]
    except KeyError:
        raise ValueError(f"{text[:20]!r} is not a card (write 6S, 10H, JD or AC)") from None


def parse_cards(text: str) -> tuple[Card, ...]:
    return tuple(parse_card(word) for word in text.split())


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(_TEXTS.__getitem__, cards))
