"""Positions and games written as a book would give them."""

import random
from dataclasses import replace
from itertools import product

import pytest

from durak_bot.rules import (
    RULE_CHOICES,
    Game,
    IllegalMove,
    Misdeal,
    Record,
    Rules,
    apply,
    deal,
    format_cards,
    full_deck,
    legal_moves,
    parse_card,
    parse_cards,
    parse_move,
)

ALL_RULES = [
    Rules(**dict(zip(RULE_CHOICES, values, strict=True)))
    for values in product(*RULE_CHOICES.values())
]
# Less those that differ only in the deal, or in a rule that does nothing.
PLAYING_RULES = [
    rules
    for rules in ALL_RULES
    if rules.redeal and rules.fool_defends and (rules.transfer or not rules.show_trump)
]


def position(*hands, stock="", discard="", attacker=0, **rules):
    """The start of a bout. Spades are trumps, and a seat with no cards is out."""
    game = Game(
        rules=Rules(**rules),
        trump_card=parse_card(stock.split()[-1] if stock else "6S"),
        hands=tuple(frozenset(parse_cards(hand)) for hand in hands),
        stock=parse_cards(stock),
        discard=frozenset(parse_cards(discard)),
        attacker=attacker,
        defender=attacker,
        out=frozenset(seat for seat, hand in enumerate(hands) if not hand),
    )
    assert game.trump.letter == "S"
    return replace(game, defender=game.next_opponent(attacker))


def play(game, *moves):
    for line in moves:
        seat, move = line.split(maxsplit=1)
        game = apply(game, int(seat), parse_move(move))
    return game


def refusal(game, move):
    with pytest.raises(IllegalMove) as caught:
        play(game, move)
    return caught.value.reason


def hand(game, seat):
    return format_cards(sorted(game.hands[seat]))


def roles(game):
    return game.attacker, game.defender


def random_record(seed, players=2, rules=None, last_fool=None):
    """A whole game in which any seat that can move may be next."""
    rules = rules or Rules()
    rng = random.Random(seed)
    deck = list(full_deck(rules.deck_size))
    game = None
    while game is None:
        rng.shuffle(deck)
        try:
            game = deal(deck, players, rules, last_fool)
        except Misdeal:
            continue
    moves = []
    while not game.is_over:
        choices = [(seat, move) for seat in range(players) for move in legal_moves(game, seat)]
        assert choices, "nobody can move"
        moves.append(rng.choice(choices))
        game = apply(game, *moves[-1])
    return Record(players, rules, tuple(deck), tuple(moves), game.fools, last_fool)
