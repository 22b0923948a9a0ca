"""What a seat has seen, and the deals that agree with it."""

from collections.abc import Sequence
from math import exp
from random import Random

from durak_bot.rules import HAND_SIZE, Move, View

from .bits import RANK, RANKS, SAME_RANK, TRUMPS, deck_bits, split, to_bits
from .position import Play, Position, to_play
from .seating import seating

# Players spend low cards and keep good ones, so by the end of the stock an unseen good card is
# likelier to be in a hand. These are the log odds of that for a trump, and for an ace over a two.
_KEEPS_TRUMPS = 1.5
_KEEPS_HIGH_CARDS = 1.5


class Memory:
    def __init__(self, view: View) -> None:
        if view.seat is None:
            raise ValueError("a spectator has no move to make")
        trump = view.trump
        hands = [to_bits(known, trump) for known in view.known]
        hands[view.seat] = to_bits(view.hand, trump)
        table = to_bits(view.table_cards, trump)
        public = to_bits(view.discard.union(*view.known, [view.trump_card]), trump) | table
        out = sum(1 << seat for seat in view.out)
        self._view = view
        self._seen = Position(
            rules=view.rules,
            seating=seating(view.players, out, view.rules.teams, view.rules.throwers),
            hands=hands,
            stock=[to_bits([view.trump_card], trump)] if view.stock_size else [],
            mover=view.seat,
            attacker=view.attacker,
            defender=view.defender,
            table=table,
            unbeaten=to_bits(view.unbeaten, trump),
            fitting=sum({SAME_RANK[card.bit_length()] for card in split(table)}),
            attacks=len(view.table),
            cap=view.cap,
            shown_trumps=to_bits(view.shown_trumps, trump),
            taking=view.taking,
            passed=sum(1 << seat for seat in view.passed),
            bout=view.bout,
            takes_in_a_row=view.takes_in_a_row,
            public=public,
        )
        placed = sum(hands) + sum(self._seen.stock) + table + to_bits(view.discard, trump)
        self.unseen = split(deck_bits(view.rules.deck_size) & ~placed)

    def imagine(self, order: Sequence[int] = ()) -> Position:
        """The position if the unseen cards fill the hands and then the stock, in some `order`."""
        position, unseen, dealt = self._seen.copy(), order or self.unseen, 0
        for seat, size in enumerate(self._view.hand_sizes):
            missing = size - position.hands[seat].bit_count()
            position.hands[seat] += sum(unseen[dealt : dealt + missing])
            dealt += missing
        position.stock += unseen[dealt:]
        return position

    def sample(self, rng: Random) -> Position:
        """One of the deals that agree with all that was seen."""
        view = self._view
        in_hands = len(self.unseen) - max(0, view.stock_size - 1)
        first_stock = view.rules.deck_size - HAND_SIZE * view.players
        progress = 1 - view.stock_size / first_stock if view.stock_size else 0

        def waiting_time(card: int) -> float:
            """Sorting by this draws the cards one by one, each in proportion to its odds."""
            appeal = _KEEPS_HIGH_CARDS * RANK[card.bit_length()] / (RANKS - 1)
            if card & TRUMPS:
                appeal += _KEEPS_TRUMPS
            return rng.expovariate(exp(progress * appeal))

        cards = sorted(self.unseen, key=waiting_time)
        held, stock = cards[:in_hands], cards[in_hands:]
        rng.shuffle(held)
        rng.shuffle(stock)
        return self.imagine(held + stock)

    def move_for(self, play: Play) -> Move:
        trump = self._view.trump
        return next(move for move in self._view.legal if to_play(move, trump) == play)
