"""Sound rules of thumb. They are the `normal` level, and how `hard` expects others to play."""

from durak_bot.rules import Move, View

from .bits import BEATERS, PLAIN, RANK, SAME_RANK, split
from .memory import Memory
from .position import ATTACK, BEAT, PASSING, SHOWING, TAKING, TRANSFER, Play, Position

_PAIR_REACH = 3  # a pair is led before a single card that is up to this many ranks lower
TAKES_THAT_LOOK_LIKE_A_CIRCLE = 8


def normal_move(view: View) -> Move:
    memory = Memory(view)
    return memory.move_for(normal_play(memory.imagine()))


def normal_play(position: Position) -> Play:
    """Of the other hands and the stock, this looks only at the sizes."""
    hand = position.hands[position.mover]
    if position.mover == position.defender:
        return _defend(position, hand)
    if position.table:
        return _throw_in(position, hand)
    lead = _lead(position, hand)
    if position.rules.throwers == "nobody" and lead & PLAIN:
        # The rest of the rank cannot follow later.
        lead = sum(split(hand & PLAIN & SAME_RANK[lead.bit_length()])[: position.room()])
    return ATTACK, lead, 0


def play_on(position: Position, bouts: float) -> None:
    """Let every seat play by these rules until that many bouts have ended, or the game has."""
    stop = position.bout + bouts
    while position.bout < stop and not position.is_over:
        position.make(normal_play(position))


def _lead(position: Position, hand: int) -> int:
    if position.takes_in_a_row >= TAKES_THAT_LOOK_LIKE_A_CIRCLE:
        # The same leads would pass the same cards round for ever, so scramble the choice.
        cards = split(hand)
        return cards[hash((hand, position.takes_in_a_row)) % len(cards)]
    cheapest = hand & -hand
    highest_rank = RANK[cheapest.bit_length()] + _PAIR_REACH
    plain = hand & PLAIN
    while plain:
        card = plain & -plain
        index = card.bit_length()
        if RANK[index] > highest_rank:
            break
        plain ^= card
        if plain & SAME_RANK[index]:
            return card
    return cheapest


def _throw_in(position: Position, hand: int) -> Play:
    fitting = hand & position.fitting
    cheapest = fitting & -fitting
    if position.taking:
        # He keeps whatever he gets, so trumps go only when nothing else is left to get rid of.
        if cheapest & PLAIN:
            gifts = split(fitting & PLAIN & SAME_RANK[cheapest.bit_length()])
            return ATTACK, sum(gifts[: position.room()]), 0
        is_worth_it = not position.stock and hand == cheapest
    else:
        may_pass = not position.unbeaten
        is_worth_it = bool(cheapest & PLAIN) or not position.stock or not may_pass
    return (ATTACK, cheapest, 0) if cheapest and is_worth_it else PASSING


def _defend(position: Position, hand: int) -> Play:
    unbeaten = position.unbeaten
    attack = unbeaten & -unbeaten
    beaters = hand & BEATERS[attack.bit_length()]
    can_hold = beaters if attack == unbeaten else _beats_all(hand, unbeaten)

    same_rank = hand & position.fitting
    can_transfer = same_rank and position.transfer_room() > 0
    if same_rank and not (can_transfer and same_rank & PLAIN) and position.can_show():
        return SHOWING
    if can_transfer and (same_rank & PLAIN or not can_hold):
        return TRANSFER, same_rank & -same_rank, 0
    if not can_hold:
        return TAKING
    if attack == unbeaten:
        # A rank that is already on the table gives the attackers nothing new to throw in.
        beaters = beaters & same_rank & PLAIN or beaters
    return BEAT, beaters & -beaters, attack


def _beats_all(hand: int, attacks: int) -> bool:
    for attack in split(attacks):
        beaters = hand & BEATERS[attack.bit_length()]
        if not beaters:
            return False
        hand ^= beaters & -beaters
    return True
