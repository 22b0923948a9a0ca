"""The game once more, mutable and on bit sets, for searching. It trusts the plays it is given.

It differs from the rules engine in one way: a seat with nothing to throw in is skipped, where
the engine asks it to pass.
"""

from dataclasses import dataclass
from itertools import combinations

from durak_bot.rules import HAND_SIZE, TAKES_FOR_A_DRAW, Move, MoveKind, Rules, Suit

from .bits import BEATERS, SAME_RANK, TRUMPS, split, to_bits
from .seating import Seating, seating

# A move's kind, the cards that leave the hand, and the card that they beat, if any.
Play = tuple[MoveKind, int, int]

# Looking a member up on its enum is too slow for the inner loops.
ATTACK, BEAT, TRANSFER = MoveKind.ATTACK, MoveKind.BEAT, MoveKind.TRANSFER
TAKING: Play = (MoveKind.TAKE, 0, 0)
PASSING: Play = (MoveKind.PASS, 0, 0)
SHOWING: Play = (MoveKind.SHOW, 0, 0)  # the table tells which trump


def to_play(move: Move, trump: Suit) -> Play:
    beaten = move.cards[:1] if move.kind is BEAT else ()
    return move.kind, to_bits(move.played, trump), to_bits(beaten, trump)


@dataclass(slots=True)
class Position:
    rules: Rules
    seating: Seating
    hands: list[int]
    stock: list[int]  # drawn from the end
    mover: int
    attacker: int
    defender: int
    table: int
    unbeaten: int
    fitting: int  # every card of a rank that is on the table
    attacks: int  # how many attacking cards are on the table
    cap: int
    shown_trumps: int
    taking: bool
    passed: int  # a bit for each seat
    bout: int
    takes_in_a_row: int
    public: int  # every card that all have seen, wherever it is now
    is_over: bool = False

    def copy(self) -> "Position":
        return Position(
            self.rules,
            self.seating,
            self.hands.copy(),
            self.stock.copy(),
            self.mover,
            self.attacker,
            self.defender,
            self.table,
            self.unbeaten,
            self.fitting,
            self.attacks,
            self.cap,
            self.shown_trumps,
            self.taking,
            self.passed,
            self.bout,
            self.takes_in_a_row,
            self.public,
            self.is_over,
        )

    def after(self, play: Play) -> "Position":
        position = self.copy()
        position.make(play)
        return position

    def room(self) -> int:
        """How many more attacking cards the cap allows."""
        answerable = self.hands[self.defender].bit_count() - self.unbeaten.bit_count()
        return min(self.cap - self.attacks, answerable)

    def transfer_room(self) -> int:
        """How many cards the defender may add in order to pass the attack on."""
        if not self.rules.transfer or self.table != self.unbeaten:
            return 0
        return self.hands[self.seating.defender_of[self.defender]].bit_count() - self.attacks

    def can_show(self) -> bool:
        """Whether the defender may pass the attack on by showing a trump."""
        if not (self.rules.show_trump and self.rules.transfer and self.table == self.unbeaten):
            return False
        trump = self.hands[self.defender] & self.fitting & TRUMPS & ~self.shown_trumps
        return trump != 0 and self.transfer_room() >= 0

    def losers(self) -> tuple[int, ...]:
        """Who is left with cards when the game is over, or else the last defender if he loses."""
        return self.seating.holders or (() if self.rules.draws else (self.defender,))

    def options(self) -> list[Play]:
        """The mover's plays, cheapest first, less those that can do no better than another.

        The order of beating does not matter, and attacking cards may as well come one by one,
        unless they could be transferred in between or may not be thrown in.
        """
        hand = self.hands[self.mover]
        if self.mover == self.defender:
            attack = self.unbeaten & -self.unbeaten
            plays = [(BEAT, card, attack) for card in split(hand & BEATERS[attack.bit_length()])]
            if most := self.transfer_room():
                plays += [(TRANSFER, cards, 0) for cards in _sets(hand & self.fitting, most)]
            return [*plays, SHOWING, TAKING] if self.can_show() else [*plays, TAKING]
        if not self.table:
            sets_matter = self.rules.transfer or self.rules.throwers == "nobody"
            leads = _sets(hand, self.room()) if sets_matter else split(hand)
            return [(ATTACK, cards, 0) for cards in leads]
        throws: list[Play] = [(ATTACK, card, 0) for card in split(hand & self.fitting)]
        return throws if self.unbeaten and not self.taking else [*throws, PASSING]

    def make(self, play: Play) -> None:
        """Make the mover's play, and go on to the next seat that has a choice to make."""
        kind, cards, beaten = play
        hands = self.hands
        if cards:
            hands[self.mover] ^= cards
            self.table |= cards
            self.public |= cards
            self.fitting |= SAME_RANK[cards.bit_length()]
            if beaten:
                self.unbeaten ^= beaten
                self.passed = 0
            else:
                self.unbeaten |= cards
                self.attacks += cards.bit_count()
                if kind is TRANSFER:
                    self.attacker = self.defender
                    self.defender = self.seating.defender_of[self.defender]
        elif play == SHOWING:
            self.shown_trumps |= self.fitting & TRUMPS
            self.public |= self.shown_trumps
            self.attacker = self.defender
            self.defender = self.seating.defender_of[self.defender]
        elif self.mover == self.defender:
            self.taking = True
            self.passed = 0
        else:
            self.passed |= 1 << self.mover

        if self.unbeaten and not self.taking:
            self.mover = self.defender
            return
        for seat in self.seating.throwers[self.attacker]:
            if hands[seat] & self.fitting and not self.passed >> seat & 1:
                if self.room() > 0:
                    self.mover = seat
                    return
                break
        self._end_bout()

    def _end_bout(self) -> None:
        hands, stock, was_taken = self.hands, self.stock, self.taking
        if was_taken:
            hands[self.defender] |= self.table
        else:
            self.cap = HAND_SIZE
        self.table = self.unbeaten = self.fitting = self.attacks = self.passed = 0
        self.taking = False

        if stock:
            for seat in self.seating.drawers[self.attacker]:
                while stock and hands[seat].bit_count() < HAND_SIZE:
                    hands[seat] |= stock.pop()
        if len(hands) - hands.count(0) < len(self.seating.holders):
            out = sum(1 << seat for seat, hand in enumerate(hands) if not hand)
            self.seating = seating(len(hands), out, self.rules.teams, self.rules.throwers)

        seats = self.seating
        self.takes_in_a_row = self.takes_in_a_row + 1 if was_taken and not stock else 0
        if seats.is_decided or self.takes_in_a_row >= TAKES_FOR_A_DRAW:
            self.is_over = True
            return
        leaders = seats.defender_of if was_taken else seats.leader_after_defence
        self.mover = self.attacker = leaders[self.defender]
        self.defender = seats.defender_of[self.attacker]
        self.bout += 1


def _sets(cards: int, most: int) -> list[int]:
    """Every set of one rank, of up to `most` cards."""
    sets = []
    for card in split(cards):
        cards ^= card
        dearer = split(cards & SAME_RANK[card.bit_length()])
        for extra in range(min(most, len(dearer) + 1)):
            sets += [card + sum(others) for others in combinations(dearer, extra)]
    return sets
