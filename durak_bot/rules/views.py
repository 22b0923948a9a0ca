"""What one seat, or a spectator, can know."""

from dataclasses import dataclass

from .cards import Card, Suit
from .game import Game, Pair, cards_of, unbeaten_of
from .house import Rules
from .legality import legal_moves
from .moves import Move


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    rules: Rules
    trump_card: Card
    hand: tuple[Card, ...]  # cheapest first, trumps last; empty for a spectator
    legal: tuple[Move, ...]
    hand_sizes: tuple[int, ...]
    known: tuple[frozenset[Card], ...]  # for each seat, the cards that everyone saw it get
    stock_size: int
    discard: frozenset[Card]
    table: tuple[Pair, ...]
    attacker: int
    defender: int
    taking: bool
    passed: frozenset[int]
    out: frozenset[int]
    bout: int
    takes_in_a_row: int
    is_over: bool
    fools: tuple[int, ...]
    shown_trumps: frozenset[Card] = frozenset()

    @property
    def players(self) -> int:
        return len(self.hand_sizes)

    @property
    def trump(self) -> Suit:
        return self.trump_card.suit

    @property
    def table_cards(self) -> tuple[Card, ...]:
        return cards_of(self.table)

    @property
    def unbeaten(self) -> tuple[Card, ...]:
        return unbeaten_of(self.table)


def view(game: Game, seat: int | None) -> View:
    """All that an attentive player at `seat` knows, and nothing else. None is a spectator."""
    if seat is not None and seat not in range(game.players):
        raise ValueError(f"there is no seat {seat} in a game of {game.players}")
    hand = () if seat is None else game.hands[seat]
    return View(
        seat=seat,
        rules=game.rules,
        trump_card=game.trump_card,
        hand=tuple(sorted(hand, key=lambda card: card.cost(game.trump))),
        legal=() if seat is None else tuple(legal_moves(game, seat)),
        hand_sizes=tuple(map(len, game.hands)),
        known=tuple(held & game.shown for held in game.hands),
        stock_size=len(game.stock),
        discard=game.discard,
        table=game.table,
        attacker=game.attacker,
        defender=game.defender,
        taking=game.taking,
        passed=game.passed,
        out=game.out,
        bout=game.bout,
        takes_in_a_row=game.takes_in_a_row,
        is_over=game.is_over,
        fools=game.fools,
        shown_trumps=game.shown_trumps,
    )
