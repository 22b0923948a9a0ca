"""Games between computer players, kept as records for the coach."""

from collections.abc import Callable, Sequence
from random import Random

from durak_bot.rules import Misdeal, Move, Record, Rules, View, apply, deal, full_deck, view

Chooser = Callable[[View, Random], Move]


def record_game(seats: Sequence[Chooser], rules: Rules, rng: Random) -> Record:
    while True:
        deck = tuple(rng.sample(full_deck(rules.deck_size), rules.deck_size))
        try:
            game = deal(deck, len(seats), rules)
            break
        except Misdeal:
            continue
    moves = []
    while not game.is_over:
        seat = game.waiting_for[0]
        moves.append((seat, seats[seat](view(game, seat), rng)))
        game = apply(game, *moves[-1])
    return Record(len(seats), rules, deck, tuple(moves), game.fools)
