"""The state of a game: its public part, and the whole with the hidden cards."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from .cards import Card, Suit
from .house import HAND_SIZE, Rules


class Pair(NamedTuple):
    attack: Card
    defence: Card | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class PublicState(ABC):
    """What everybody at the table can see. Every field here is copied into every view."""

    rules: Rules
    trump_card: Card
    attacker: int
    defender: int
    table: tuple[Pair, ...] = ()
    taking: bool = False
    passed: frozenset[int] = frozenset()
    discard: frozenset[Card] = frozenset()
    out: frozenset[int] = frozenset()
    bout: int = 1
    takes_in_a_row: int = 0  # counted only once the stock is gone
    is_over: bool = False
    fools: tuple[int, ...] = ()
    shown_trumps: frozenset[Card] = frozenset()  # each has made its one transfer by being shown

    @property
    @abstractmethod
    def players(self) -> int: ...

    @property
    def trump(self) -> Suit:
        return self.trump_card.suit

    @property
    def table_cards(self) -> tuple[Card, ...]:
        return tuple([card for pair in self.table for card in pair if card is not None])

    @property
    def unbeaten(self) -> tuple[Card, ...]:
        return tuple([attack for attack, defence in self.table if defence is None])

    @property
    def defender_is_thinking(self) -> bool:
        return not self.taking and bool(self.unbeaten)

    @property
    def cap(self) -> int:
        """The most attacking cards in this bout, whatever the defender holds."""
        return 5 if self.rules.first_bout_five and not self.discard else HAND_SIZE

    def clockwise(self, first: int) -> list[int]:
        """The seats still in the game, from `first` round."""
        seats = range(self.players)
        return [seat for seat in (*seats[first:], *seats[:first]) if seat not in self.out]

    def are_opponents(self, one: int, other: int) -> bool:
        return self.rules.side(one) != self.rules.side(other)

    def next_opponent(self, seat: int) -> int:
        return next(other for other in self.clockwise(seat) if self.are_opponents(seat, other))


@dataclass(frozen=True, slots=True, kw_only=True)
class Game(PublicState):
    hands: tuple[frozenset[Card], ...]
    stock: tuple[Card, ...]  # drawn from the front; ends with the trump card
    shown: frozenset[Card] = frozenset()  # the trump card, and all that was picked up or shown
    stalled_takes: int = 0  # in a row, with cards in the stock and nobody drawing one

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def room(self) -> int:
        """How many more attacking cards the cap allows."""
        return min(self.cap - len(self.table), len(self.hands[self.defender]) - len(self.unbeaten))

    @property
    def throwers(self) -> list[int]:
        """Who may yet add to this bout, clockwise from the attacker."""
        if self.rules.throwers == "nobody":
            return []
        seats = [s for s in self.clockwise(self.attacker) if self.are_opponents(s, self.defender)]
        if self.rules.throwers == "neighbours":
            seats = [s for s in seats if s in (self.attacker, self.next_opponent(self.defender))]
        return [seat for seat in seats if self.hands[seat] and seat not in self.passed]

    @property
    def right_holders(self) -> list[int]:
        """Who may lead or throw in at this moment."""
        if not self.table:
            return [self.attacker]
        return self.throwers if self.rules.throw_in == "anyone" else self.throwers[:1]

    @property
    def waiting_for(self) -> list[int]:
        """The seats without whose move the game cannot go on."""
        if self.is_over:
            return []
        return [self.defender] if self.defender_is_thinking else self.right_holders
