"""Moves and their text form."""

from dataclasses import dataclass
from enum import StrEnum

from .cards import Card, parse_card


class MoveKind(StrEnum):
    ATTACK = "attack"
    BEAT = "beat"
    TRANSFER = "transfer"
    TAKE = "take"
    PASS = "pass"
    SHOW = "show"  # a transfer by a trump that stays in the hand


_CARD_COUNTS = {
    MoveKind.ATTACK: (range(1, 5), "one to four cards"),
    MoveKind.TRANSFER: (range(1, 5), "one to four cards"),
    MoveKind.BEAT: (range(2, 3), "the attacking card and the defending card"),
    MoveKind.SHOW: (range(1, 2), "one card"),
    MoveKind.TAKE: (range(1), "no cards"),
    MoveKind.PASS: (range(1), "no cards"),
}


@dataclass(frozen=True, slots=True)
class Move:
    """A beat holds the attacking card, then the defending one. The order of a set is ignored."""

    kind: MoveKind
    cards: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        counts, expected = _CARD_COUNTS[self.kind]
        if len(self.cards) not in counts:
            raise ValueError(f"'{self.kind}' takes {expected}")
        if len(self.cards) > 1 and self.kind != MoveKind.BEAT:
            object.__setattr__(self, "cards", tuple(sorted(self.cards)))

    def __str__(self) -> str:
        return " ".join([self.kind, *map(str, self.cards)])

    @property
    def played(self) -> tuple[Card, ...]:
        """The cards that leave the mover's hand."""
        if self.kind == MoveKind.SHOW:
            return ()
        return self.cards[1:] if self.kind == MoveKind.BEAT else self.cards


TAKE = Move(MoveKind.TAKE)
PASS = Move(MoveKind.PASS)


def parse_move(text: str) -> Move:
    """Read a move such as `beat 8S 10S`. Raises ValueError if it is not well formed."""
    word, *cards = text.split() or [""]
    try:
        kind = MoveKind(word.lower())
    except ValueError:
        raise ValueError(
            f"{word[:20]!r} is not a move (write attack, beat, transfer, show, take or pass)"
        ) from None
    return Move(kind, tuple(parse_card(card) for card in cards))
