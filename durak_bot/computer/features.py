"""What the network is told: the table as the mover sees it just after a play, before any drawing.

A row is a few 64-bit words, so that Python builds it quickly and NumPy unpacks many at once.
"""

from collections.abc import Sequence
from itertools import accumulate

from .bits import BEATERS, RANK, SAME_RANK, TRUMPS, deck_bits
from .position import PASSING, TAKING, TRANSFER, Play, Position

DECK_SIZE = 36
_DECK = deck_bits(DECK_SIZE)
_LOWEST_RANK = RANK[(_DECK & -_DECK).bit_length()]

# A row starts with a set of cards for each of these. The rival is the defender, or his attacker.
ZONES = ("hand", "unbeaten", "table", "known in the rival's hand", "known elsewhere", "unseen")


def _gauges(*widths: int) -> list[tuple[int, ...]]:
    """Fields side by side in a word. Each is a table from a count to that many bits, if it fits."""
    return [
        tuple((1 << min(count, width)) - 1 << start for count in range(DECK_SIZE + 1))
        for width, start in zip(widths, accumulate(widths, initial=0), strict=False)
    ]


# Then come three words of counts: about the game, the seats, and the bout.
_WIDTHS = ((24, 9, 4, 1, 6), (5, 14, 8, 8, 6), (14, 5, 6, 3, 8, 3, 10, 2, 1, 1))
COUNT_BITS = tuple(map(sum, _WIDTHS))
_STOCK, _FACE_UP, _CROWD, _TRANSFERS, _TAKES = _gauges(*_WIDTHS[0])
_PLACE, _RIVAL_SIZE, _LEFT_SIZE, _RIGHT_SIZE, _SMALLEST_SIZE = _gauges(*_WIDTHS[1])
(
    _SIZE,
    _TRUMP_COUNT,
    _ROOM,
    _OWN_FITTING,
    _UNSEEN_FITTING,
    _KNOWN_FITTING,
    _UNSEEN_BEATERS,
    _KNOWN_BEATERS,
    _IS_TAKEN,
    _HAS_PASSED,
) = _gauges(*_WIDTHS[2])
WORDS = len(ZONES) + len(_WIDTHS)


def describe(position: Position, plays: Sequence[Play]) -> list[int]:
    """The words of one row after another, a row for each play. No hidden card bears on them."""
    seat, hands, stock = position.mover, position.hands, position.stock
    holders = position.seating.holders
    unseen = _DECK & ~position.public & ~hands[seat]
    known = sum(hands) - hands[seat] & position.public
    if len(holders) == 2 and len(stock) <= 1:
        known, unseen = known | unseen, 0
    about_game = (
        _STOCK[len(stock)]
        | _FACE_UP[RANK[stock[0].bit_length()] - _LOWEST_RANK + 1 if stock else 0]
        | _CROWD[len(holders) - 2]
        | _TRANSFERS[position.rules.transfer]
        | _TAKES[position.takes_in_a_row // 2]
    )
    as_it_stands = _roles(position, position.attacker, position.defender)

    words: list[int] = []
    for play in plays:
        kind, cards, beaten = play
        defender, rival, about_seats = as_it_stands
        if kind is TRANSFER:
            defender, rival, about_seats = _roles(
                position, seat, position.seating.defender_of[seat]
            )
        hand, table = hands[seat] ^ cards, position.table | cards
        unbeaten = position.unbeaten ^ (beaten or cards)
        fitting = position.fitting | SAME_RANK[cards.bit_length()]
        rivals = hands[rival] & known
        attacks = (table.bit_count() + unbeaten.bit_count()) // 2
        answers = (hand if defender == seat else hands[defender]).bit_count()
        room = min(position.cap - attacks, answers - unbeaten.bit_count())
        is_taken = position.taking or play == TAKING
        beaters = 0 if is_taken else BEATERS[unbeaten.bit_length()]
        about_bout = (
            _ROOM[room]
            | _OWN_FITTING[(hand & fitting).bit_count()]
            | _UNSEEN_FITTING[(unseen & fitting).bit_count()]
            | _KNOWN_FITTING[(known & fitting).bit_count()]
            | _UNSEEN_BEATERS[(unseen & beaters).bit_count()]
            | _KNOWN_BEATERS[(rivals & beaters).bit_count()]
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
        about_bout |= _SIZE[hand.bit_count()] | _TRUMP_COUNT[(hand & TRUMPS).bit_count()]
        words += hand, unbeaten, table, rivals, elsewhere, unseen
        words += about_game, about_seats, about_bout
    return words


def _roles(position: Position, attacker: int, defender: int) -> tuple[int, int, int]:
    """The defender, the mover's rival, and the word about the seats."""
    seat, hands, holders = position.mover, position.hands, position.seating.holders
    rival = attacker if seat == defender else defender
    own = holders.index(seat)
    word = _PLACE[(own - holders.index(attacker)) % len(holders)]
    word |= _RIVAL_SIZE[hands[rival].bit_count()]
    if len(holders) > 2:
        sizes = [hands[other].bit_count() for other in holders[own + 1 :] + holders[:own]]
        word |= _LEFT_SIZE[sizes[0]] | _RIGHT_SIZE[sizes[-1]] | _SMALLEST_SIZE[min(sizes)]
    return defender, rival, word
