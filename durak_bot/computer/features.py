"""What the network is told: the table as the mover sees it just after a play, before any drawing.

A row is a few 64-bit words, so that Python builds it quickly and NumPy unpacks many at once.
Training builds the same rows in `simulation/training/rows.h`.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from typing import NamedTuple

from durak_bot.rules import HAND_SIZE, Rules

from .bits import BEATERS, PLAIN, RANK, RANKS, SAME_RANK, TRUMPS, deck_bits, split
from .position import PASSING, SHOWING, TAKING, TRANSFER, Play, Position

# A row starts with a set of cards for each of these. The rival is the defender, or his attacker.
ZONES = ("hand", "unbeaten", "table", "known in the rival's hand", "in other opponents'", "unseen")


def _gauges(*widths: int) -> list[tuple[int, ...]]:
    """Fields side by side in a word. Each is a table from a count to that many bits, if it fits."""
    return [
        tuple((1 << min(count, width)) - 1 << start for count in range(4 * RANKS + 1))
        for width, start in zip(widths, accumulate(widths, initial=0), strict=False)
    ]


# Then come the sets of one rank in the hand and in the rival's, and four words of counts.
_GAME = (24, 4, RANKS, 6, 4, 8)
_SEATS = (6, 1, 8, 8, 6, 3, 6, 7)
_BOUT = (6, 3, 8, 4, 10, 2, 3, 1, 1, 6, 1, 1)
_HANDS = (16, 7, 16, 5, 6, 3, 4, 2)
COUNT_BITS = (3 * RANKS, 3 * RANKS, *map(sum, (_GAME, _SEATS, _BOUT, _HANDS)))
WORDS = len(ZONES) + len(COUNT_BITS)

_STOCK, _LONG_STOCK, _FACE_UP, _CROWD, _TAKES, _ = _gauges(*_GAME)
(
    _PLACE,
    _DEFENDS,
    _LEFT_SIZE,
    _RIGHT_SIZE,
    _SMALLEST_OPPONENT,
    _PARTNERS,
    _PARTNERS_CARDS,
    _UNSEEN_TRUMPS,
) = _gauges(*_SEATS)
(
    _ROOM,
    _OWN_FITTING,
    _UNSEEN_FITTING,
    _KNOWN_FITTING,
    _UNSEEN_BEATERS,
    _KNOWN_BEATERS,
    _UNBEATEN,
    _IS_TAKEN,
    _HAS_PASSED,
    _STOCK_LEFT,
    _DRAWS_FACE_UP,
    _DRAWS_NONE,
) = _gauges(*_BOUT)
(
    _SIZE,
    _TRUMP_COUNT,
    _RIVAL_SIZE,
    _RIVAL_TRUMPS,
    _RIVAL_HIDDEN,
    _TOP_TRUMPS,
    _HIGHER_TRUMPS,
    _SHOWN_TRUMPS,
) = _gauges(*_HANDS)
# How many cards a hand of each size draws.
_WANTS = tuple(max(0, HAND_SIZE - size) for size in range(4 * RANKS + 1))


class _Roles(NamedTuple):
    defender: int
    rival: int
    about_seats: int
    drawn_before: int  # by the seats other than the rival that draw before the mover
    drawn_after: int


def describe(position: Position, plays: Sequence[Play]) -> list[int]:
    """The words of one row after another, a row for each play. No hidden card bears on them."""
    seat, hands, stock = position.mover, position.hands, len(position.stock)
    holders = position.seating.holders
    deck, about_rules = _about_rules(position.rules)
    unseen = deck & ~position.public & ~hands[seat]
    opponents = sum(hands[1 - seat % 2 :: 2]) if position.rules.teams else sum(hands) - hands[seat]
    known = opponents & position.public
    if len(holders) == 2 and stock <= 1:
        known, unseen = known | unseen, 0
    about_game = (
        _STOCK[stock]
        | _LONG_STOCK[max(0, stock - 21) // 4]
        | _FACE_UP[RANK[position.stock[0].bit_length()] + 1 if stock else 0]
        | _CROWD[len(holders) - 2]
        | _TAKES[position.takes_in_a_row // 2]
        | about_rules
    )
    unseen_trumps = _UNSEEN_TRUMPS[(unseen & TRUMPS).bit_count()]
    as_it_stands = _roles(position, position.attacker, position.defender)

    words: list[int] = []
    for play in plays:
        kind, cards, beaten = play
        defender, rival, about_seats, drawn_before, drawn_after = (
            _roles(position, seat, position.seating.defender_of[seat])
            if kind is TRANSFER or play == SHOWING
            else as_it_stands
        )
        hand, table = hands[seat] ^ cards, position.table | cards
        unbeaten = position.unbeaten ^ (beaten or cards)
        fitting = position.fitting | SAME_RANK[cards.bit_length()]
        rivals, rival_size = hands[rival] & known, hands[rival].bit_count()
        open_attacks = unbeaten.bit_count()
        answers = hand.bit_count() if defender == seat else rival_size
        room = min(position.cap - (table.bit_count() + open_attacks) // 2, answers - open_attacks)
        is_taken = position.taking or play == TAKING
        beaters = 0 if is_taken else BEATERS[unbeaten.bit_length()]
        about_bout = (
            _ROOM[max(0, room)]
            | _OWN_FITTING[(hand & fitting).bit_count()]
            | _UNSEEN_FITTING[(unseen & fitting).bit_count()]
            | _KNOWN_FITTING[(known & fitting).bit_count()]
            | _UNSEEN_BEATERS[(unseen & beaters).bit_count()]
            | _KNOWN_BEATERS[(rivals & beaters).bit_count()]
            | _UNBEATEN[open_attacks]
            | _IS_TAKEN[is_taken]
            | _HAS_PASSED[play == PASSING]
        )
        elsewhere = known ^ rivals
        if is_taken:  # the cards are as good as picked up
            unbeaten = 0
            if defender == seat:
                hand |= table
            else:
                rivals |= table
                rival_size += table.bit_count()
        size = hand.bit_count()
        if stock:  # who would draw what, if the bout ended now
            on_offer = stock - drawn_before - (_WANTS[rival_size] if defender == seat else 0)
            left = stock - drawn_before - drawn_after - _WANTS[size] - _WANTS[rival_size]
            about_bout |= (
                _STOCK_LEFT[max(0, left)]
                | _DRAWS_FACE_UP[0 < on_offer <= _WANTS[size]]
                | _DRAWS_NONE[on_offer <= 0]
            )
        trumps, other_trumps = hand & TRUMPS, (rivals | elsewhere | unseen) & TRUMPS
        shown = position.shown_trumps | (fitting if play == SHOWING else 0)
        about_hands = (
            _SIZE[size]
            | _TRUMP_COUNT[trumps.bit_count()]
            | _RIVAL_SIZE[rival_size]
            | _RIVAL_TRUMPS[(rivals & TRUMPS).bit_count()]
            | _RIVAL_HIDDEN[rival_size - rivals.bit_count()]
            | _TOP_TRUMPS[(trumps >> other_trumps.bit_length()).bit_count()]
            | _HIGHER_TRUMPS[(other_trumps >> trumps.bit_length()).bit_count()]
            | _SHOWN_TRUMPS[(trumps & shown).bit_count()]
        )
        words += hand, unbeaten, table, rivals, elsewhere, unseen, _sets(hand), _sets(rivals)
        words += about_game, about_seats | unseen_trumps, about_bout, about_hands
    return words


@cache
def _about_rules(rules: Rules) -> tuple[int, int]:
    """The deck, and the last field of the word about the game."""
    flags = (
        rules.transfer,
        rules.transfer and rules.show_trump,
        rules.throwers == "neighbours",
        rules.throwers == "nobody",
        rules.teams,
        not rules.draws,
        rules.deck_size == 24,
        rules.deck_size == 52,
    )
    first = sum(_GAME[:-1])
    return deck_bits(rules.deck_size), sum(flag << bit for bit, flag in enumerate(flags, first))


@lru_cache(maxsize=1 << 14)
def _sets(cards: int) -> int:
    """Three bits for each rank: whether `cards` hold one of it, two, and three."""
    ones = PLAIN // 7  # the lowest bit of each rank
    first, second, third = cards & ones, cards >> 1 & ones, cards >> 2 & ones
    trumps = sum(1 << 3 * RANK[card.bit_length()] for card in split(cards & TRUMPS))
    one, two = first | second | third, first & second | (first | second) & third
    return one | trumps | (two | one & trumps) << 1 | (first & second & third | two & trumps) << 2


def _roles(position: Position, attacker: int, defender: int) -> _Roles:
    seat, holders = position.mover, position.seating.holders
    rival = attacker if seat == defender else defender
    own = holders.index(seat)
    word = _PLACE[(own - holders.index(attacker)) % len(holders)] | _DEFENDS[seat == defender]
    if len(holders) == 2:
        return _Roles(defender, rival, word, 0, 0)
    side = position.rules.side
    sizes = {s: position.hands[s].bit_count() for s in holders[own + 1 :] + holders[:own]}
    partners = [size for other, size in sizes.items() if side(other) == side(seat)]
    word |= (
        _LEFT_SIZE[sizes[holders[(own + 1) % len(holders)]]]
        | _RIGHT_SIZE[sizes[holders[own - 1]]]
        | _SMALLEST_OPPONENT[min(size for s, size in sizes.items() if side(s) != side(seat))]
        | _PARTNERS[len(partners)]
        | _PARTNERS_CARDS[(sum(partners) + 1) // 2]
    )
    drawers = position.seating.drawers[attacker]
    wants = [0 if other in (seat, rival) else _WANTS[sizes[other]] for other in drawers]
    place = drawers.index(seat)
    return _Roles(defender, rival, word, sum(wants[:place]), sum(wants[place:]))
