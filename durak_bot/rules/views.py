"""What one seat, or a spectator, can know."""

from dataclasses import dataclass, fields
from functools import lru_cache

from .cards import Card, Suit
from .copying import replace
from .game import Game, PublicState
from .legality import legal_moves
from .moves import Move

_PUBLIC_FIELDS = [field.name for field in fields(PublicState)]


@dataclass(frozen=True, slots=True, kw_only=True)
class View(PublicState):
    seat: int | None
    hand: tuple[Card, ...]  # cheapest first, trumps last; empty for a spectator
    legal: tuple[Move, ...]
    hand_sizes: tuple[int, ...]
    known: tuple[frozenset[Card], ...]  # for each seat, the cards that everyone saw it get
    stock_size: int

    @property
    def players(self) -> int:
        return len(self.hand_sizes)


def view(game: Game, seat: int | None) -> View:
    """All that an attentive player at `seat` knows, and nothing else. None is a spectator."""
    if seat is not None and seat not in range(game.players):
        raise ValueError(f"there is no seat {seat} in a game of {game.players}")
    spectators = View(
        seat=None,
        hand=(),
        legal=(),
        hand_sizes=tuple(map(len, game.hands)),
        known=tuple(map(game.shown.intersection, game.hands)),
        stock_size=len(game.stock),
        **{name: getattr(game, name) for name in _PUBLIC_FIELDS},
    )
    return spectators if seat is None else seated(spectators, game, seat)


def seated(spectators: View, game: Game, seat: int) -> View:
    """A spectator's view of this game, with what the seat holds."""
    hand = _cheapest_first(game.hands[seat], game.trump)
    return replace(spectators, seat=seat, hand=hand, legal=tuple(legal_moves(game, seat)))


@lru_cache(maxsize=4096)  # most moves leave most hands as they are
def _cheapest_first(hand: frozenset[Card], trump: Suit) -> tuple[Card, ...]:
    return tuple(sorted(hand, key=lambda card: card.cost(trump)))
