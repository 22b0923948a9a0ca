"""Games for the computer players to be tried on."""

from dataclasses import replace
from random import Random

from durak_bot.computer import choose_move
from durak_bot.computer.bits import split, to_bits
from durak_bot.computer.memory import Memory
from durak_bot.rules import PASS, apply, full_deck, legal_moves, view
from simulation.arena import shuffled_deal
from tests.rules import book


def every_table():
    """Every combination of the rules that bear on play, each with some number of seats."""
    rng = Random(1)
    for rules in book.PLAYING_RULES:
        yield rng.choice([players for players in range(9) if rules.seats(players)]), rules


def ending(*hands, stock="", **options):
    """A position from a book, in which every card that is not named has been discarded."""
    game = book.position(*hands, stock=stock, **options)
    rest = frozenset(full_deck(game.rules.deck_size)).difference(game.stock, *game.hands)
    return replace(game, discard=rest, shown=frozenset({game.trump_card}))


def opening(*hands, **options):
    """A position from a book, in which every card that is not named is in the stock."""
    game = book.position(*hands, stock="6S", **options)
    rest = sorted(set(full_deck(game.rules.deck_size)).difference(game.stock, *game.hands))
    return replace(game, stock=(*rest, *game.stock), shown=frozenset(game.stock))


def choice(game, level, seed=1):
    return str(choose_move(view(game, game.waiting_for[0]), level, Random(seed)))


def true_position(game, seat):
    """The searching form of the game, with the hidden cards where they really are."""
    hidden = [hand - game.shown for other, hand in enumerate(game.hands) if other != seat]
    hidden += [[card] for card in reversed(game.stock[:-1])]
    unseen = [card for cards in hidden for card in split(to_bits(cards, game.trump))]
    return Memory(view(game, seat)).imagine(unseen)


def skip_idle_seats(game):
    while idle := [seat for seat in game.waiting_for if legal_moves(game, seat) == [PASS]]:
        game = apply(game, idle[0], PASS)
    return game


def positions_in_play(players, rules, seed):
    """Each game and mover of one game between beginners."""
    rng = Random(seed)
    game = shuffled_deal(players, rules, rng)
    while not game.is_over:
        seat = rng.choice(game.waiting_for)
        yield game, seat
        game = skip_idle_seats(apply(game, seat, choose_move(view(game, seat), "easy", rng)))
