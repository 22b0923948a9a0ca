"""A true reason for one move over another, from the player's view. The front end words it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from durak_bot.rules import HAND_SIZE, TAKES_FOR_A_DRAW, Card, Move, MoveKind, View, full_deck


class Why(StrEnum):
    """Each is a fact that the player could have worked out. The comments say what it claims."""

    ONLY_MOVE = auto()
    WINS_BY_FORCE = auto()  # the opponent ends as the fool, however he plays
    DRAWS_BY_FORCE = auto()  # a draw can be forced
    LOSES_BY_FORCE = auto()  # every move loses against best play; only in a hint
    NOTHING_BETTER = auto()  # the search found no better move, and no fact to name; only in a hint
    LAST_CARDS = auto()  # `cards` are the player's last, and the stock is gone
    CANNOT_BEAT = auto()  # the hand cannot cover all of `cards`
    KEEPS_TRUMPS = auto()  # the trumps `cards` stay in the hand
    KEEPS_CARDS = auto()  # `cards` stay in the hand
    KEEPS_A_SET = auto()  # `cards`, of one rank, stay together in the hand
    HARDER_TO_BEAT = auto()  # `seat` can hold fewer cards that beat it than that beat `cards`
    MORE_TO_BEAT = auto()  # `seat` has to beat `cards` too, or take
    FEWER_TO_THROW_IN = auto()  # throwers can hold fewer of its rank than of that of `cards`
    UNBEATABLE = auto()  # `seat` can hold nothing that beats `cards`
    ONLY_A_TRUMP_BEATS = auto()  # `seat` can hold no higher card of the suit of `cards`
    MORE_OF_THE_RANK = auto()  # the player keeps `cards` of the rank led, to throw in
    DEFENDER_IS_TAKING = auto()  # `seat` has to pick up `cards` too
    NO_NEW_RANK = auto()  # the rank of `cards` is on the table already
    AVOIDS_KNOWN_CARDS = auto()  # the other beat lets in `cards`, which `seat` is known to hold
    PASSES_THE_ATTACK_ON = auto()  # `seat` has to defend instead
    BEATS_ALL = auto()  # the hand can beat all that lies, where taking would pick up `cards`
    CHEAPEST_CARD = auto()  # no card that could be played so is cheaper than `cards`
    SHEDS_CARDS = auto()  # `cards` leave the hand


@dataclass(frozen=True, slots=True)
class Reason:
    code: Why
    cards: tuple[Card, ...] = ()
    seat: int | None = None


def explain(view: View, move: Move, other: Move) -> Reason | None:
    """Why `move` rather than `other`, a different legal move. None if no fact speaks for it."""
    if move.kind == MoveKind.TAKE and not _can_cover(view, view.unbeaten, view.hand):
        return Reason(Why.CANNOT_BEAT, view.unbeaten)
    if not view.stock_size and len(move.played) == len(view.hand):
        return Reason(Why.LAST_CARDS, move.played)
    kept = tuple(card for card in other.played if card not in move.played)
    trumps = tuple(card for card in kept if card.suit == view.trump)
    if _saves(view, move, trumps) and all(
        _price(view, card) < _price(view, trumps[0]) for card in move.played
    ):
        return Reason(Why.KEEPS_TRUMPS, trumps)
    shared = {fact.code for fact in _facts(view, other, move)}
    for fact in _facts(view, move, other):
        if fact.code not in shared:
            return fact
    if comparison := _comparison(view, move, other):
        return comparison
    if _saves(view, move, kept):
        return Reason(Why.KEEPS_CARDS, kept)
    if move.kind == MoveKind.SHOW and _saves(view, move, move.cards):
        return Reason(Why.KEEPS_TRUMPS, move.cards)
    if move.played and _can_finish(view, move):
        return Reason(Why.SHEDS_CARDS, move.played)
    return None


def _comparison(view: View, move: Move, other: Move) -> Reason | None:
    """What can speak for one card against another that is no dearer."""
    if move.kind == MoveKind.ATTACK and other.kind == MoveKind.PASS:
        return Reason(Why.MORE_TO_BEAT, move.cards, view.defender)
    if move.kind != other.kind or len(move.played) != 1 or len(other.played) != 1:
        return None
    (card,), (rival,) = move.played, other.played
    if _price(view, card) < _price(view, rival):
        return None
    rank_mates = tuple(own for own in view.hand if own.rank == rival.rank)
    is_larger_set = len(rank_mates) > sum(own.rank == card.rank for own in view.hand)
    if is_larger_set and _saves(view, move, rank_mates):
        return Reason(Why.KEEPS_A_SET, rank_mates)
    if move.kind == MoveKind.ATTACK and not view.taking:
        theirs = _could_hold(view, view.defender)
        beaters = [sum(own.beats(c, view.trump) for own in theirs) for c in (card, rival)]
        if beaters[0] < beaters[1]:
            return Reason(Why.HARDER_TO_BEAT, other.played, view.defender)
    if move.kind == MoveKind.BEAT and _keeps_rank_out(view, move, rival.rank):
        theirs = _could_be_thrown_in(view)
        left = [sum(own.rank == c.rank for own in theirs) for c in (card, rival)]
        if left[0] < left[1]:
            return Reason(Why.FEWER_TO_THROW_IN, other.played)
    return None


def _facts(view: View, move: Move, other: Move) -> Iterator[Reason]:
    """The most telling first."""
    match move.kind:
        case MoveKind.ATTACK:
            yield from _attack_facts(view, move)
        case MoveKind.BEAT:
            yield from _beat_facts(view, move, other)
        case MoveKind.TRANSFER | MoveKind.SHOW:
            yield Reason(Why.PASSES_THE_ATTACK_ON, seat=view.next_opponent(view.defender))
        case MoveKind.TAKE:
            yield from _cards_kept_out(view, move, other)
    if len(move.played) == 1 and other.kind == move.kind:
        prices = [_price(view, m.played[0]) for m in view.legal if m.kind == move.kind]
        if _price(view, move.played[0]) == min(prices):
            yield Reason(Why.CHEAPEST_CARD, move.played)


def _attack_facts(view: View, move: Move) -> Iterator[Reason]:
    if view.taking:
        yield Reason(Why.DEFENDER_IS_TAKING, move.cards, view.defender)
        return
    possible = _could_hold(view, view.defender)
    beaters = {own for own in possible for card in move.cards if own.beats(card, view.trump)}
    if not beaters:
        yield Reason(Why.UNBEATABLE, move.cards, view.defender)
    elif all(own.suit != card.suit for own in beaters for card in move.cards):
        yield Reason(Why.ONLY_A_TRUMP_BEATS, move.cards, view.defender)
    rest = tuple(
        card
        for card in view.hand
        if card.rank == move.cards[0].rank and card not in move.cards and card.suit != view.trump
    )
    has_room = view.hand_sizes[view.defender] > len(move.cards)
    may_throw_in = has_room and not view.table and view.rules.throwers != "nobody"
    if may_throw_in and _saves(view, move, rest):
        yield Reason(Why.MORE_OF_THE_RANK, rest)


def _beat_facts(view: View, move: Move, other: Move) -> Iterator[Reason]:
    (card,) = move.played
    yield from _cards_kept_out(view, move, other)
    if any(card.rank == lying.rank for lying in view.table_cards) and _could_be_thrown_in(view):
        yield Reason(Why.NO_NEW_RANK, move.played)
    if other.kind == MoveKind.TAKE and _can_finish(view, move):
        yield Reason(Why.BEATS_ALL, view.table_cards)


def _price(view: View, card: Card) -> tuple[bool, int]:
    return card.suit == view.trump, card.rank


def _can_cover(view: View, attacks: Sequence[Card], hand: Sequence[Card]) -> bool:
    return not attacks or any(
        _can_cover(view, attacks[1:], [other for other in hand if other != card])
        for card in hand
        if card.beats(attacks[0], view.trump)
    )


def _can_finish(view: View, move: Move, without: Collection[Card] = ()) -> bool:
    """Whether the rest of the table can be beaten after a beat. True of any other move."""
    if move.kind != MoveKind.BEAT:
        return True
    rest = [own for own in view.hand if own not in (*move.played, *without)]
    return _can_cover(view, [attack for attack in view.unbeaten if attack != move.cards[0]], rest)


def _saves(view: View, move: Move, cards: Collection[Card]) -> bool:
    """Whether there are `cards`, the table does not need them, and there will be a later bout."""
    return bool(cards) and _can_finish(view, move, without=cards) and not _may_end(view, move)


def _may_end(view: View, move: Move) -> bool:
    """Whether the opponents may end the game in this bout, going by the numbers of cards."""
    if view.takes_in_a_row + 1 >= TAKES_FOR_A_DRAW:
        return True
    passes_on = move.kind in (MoveKind.TRANSFER, MoveKind.SHOW)
    defender = view.next_opponent(view.defender) if passes_on else view.defender
    laid = 0 if move.kind == MoveKind.BEAT else len(move.played)
    answers_left = view.hand_sizes[defender] - len(view.unbeaten) - laid
    room = min(view.cap - len(view.table) - laid, answers_left)
    throws_left = sum(
        size
        for seat, size in enumerate(view.hand_sizes)
        if seat != defender and view.seat is not None and view.are_opponents(view.seat, seat)
    )
    if view.seat == defender:
        return not view.stock_size and throws_left <= room
    # The defender draws last, and so is out if the player draws all that is left.
    drawn = max(0, HAND_SIZE - len(view.hand) + laid)
    return view.stock_size <= drawn and not view.taking and throws_left == answers_left <= room


def _could_hold(view: View, seat: int) -> frozenset[Card]:
    if len(view.known[seat]) == view.hand_sizes[seat]:
        return view.known[seat]
    placed = view.discard.union(view.hand, view.table_cards, [view.trump_card], *view.known)
    return view.known[seat] | frozenset(full_deck(view.rules.deck_size)) - placed


def _could_be_thrown_in(view: View) -> frozenset[Card]:
    """What the throwers can hold, of any rank. Nothing if the cap leaves no room."""
    has_room = len(view.table) < view.cap and len(view.unbeaten) < view.hand_sizes[view.defender]
    if not has_room or view.rules.throwers == "nobody":
        return frozenset()
    seats = [seat for seat in range(view.players) if view.are_opponents(seat, view.defender)]
    if view.rules.throwers == "neighbours":
        seats = [view.attacker, view.next_opponent(view.defender)]
    return frozenset(card for seat in seats for card in _could_hold(view, seat))


def _keeps_rank_out(view: View, move: Move, rank: int) -> bool:
    """Whether the defence can do without that rank, which is not on the table yet."""
    is_new = all(card.rank != rank for card in (*view.table_cards, *move.played))
    return is_new and _can_finish(view, move, [own for own in view.hand if own.rank == rank])


def _cards_kept_out(view: View, move: Move, other: Move) -> Iterator[Reason]:
    if other.kind != MoveKind.BEAT or not _could_be_thrown_in(view):
        return
    rank = other.played[0].rank
    known = tuple(sorted(card for card in view.known[view.attacker] if card.rank == rank))
    if known and _keeps_rank_out(view, move, rank):
        yield Reason(Why.AVOIDS_KNOWN_CARDS, known, view.attacker)
