"""The fast copy of the game is held to the rules engine."""

from dataclasses import replace
from random import Random

from durak_bot.computer.bits import to_bits
from durak_bot.computer.position import to_play
from durak_bot.rules import TAKE, TAKES_FOR_A_DRAW, MoveKind, apply, legal_moves, parse_move
from simulation.arena import shuffled_deal
from tests.computer.games import ending, every_table, skip_idle_seats, true_position
from tests.rules.book import play


def is_pruned(game, move):
    """The legal moves that the search leaves out, since another does as well."""
    if move.kind == MoveKind.BEAT:
        # The order of beating does not matter, so the cheapest attacking card goes first.
        return move.cards[0] != min(game.unbeaten, key=lambda card: card.cost(game.trump))
    if move.kind == MoveKind.ATTACK and len(move.cards) > 1:
        # A set can follow card by card, unless it is a lead that could be transferred in between,
        # or nothing may be thrown in.
        return bool(game.table) or not (game.rules.transfer or game.rules.throwers == "nobody")
    return False


def assert_same(position, game):
    trump = game.trump
    assert position.hands == [to_bits(hand, trump) for hand in game.hands]
    assert position.stock == [to_bits([card], trump) for card in reversed(game.stock)]
    assert position.table == to_bits(game.table_cards, trump)
    assert position.unbeaten == to_bits(game.unbeaten, trump)
    assert position.takes_in_a_row == game.takes_in_a_row
    assert position.shown_trumps == to_bits(game.shown_trumps, trump)
    assert position.is_over == game.is_over
    if game.is_over:
        assert position.seating.is_decided == bool(game.fools or not any(game.hands))
        if position.seating.is_decided:
            side = game.rules.side
            assert set(map(side, position.losers())) == set(map(side, game.fools))
        return
    assert (position.attacker, position.defender) == (game.attacker, game.defender)
    assert (position.bout, position.taking, position.room()) == (game.bout, game.taking, game.room)
    assert position.mover == game.waiting_for[0]
    kept = [move for move in legal_moves(game, position.mover) if not is_pruned(game, move)]
    assert sorted(position.options()) == sorted(to_play(move, trump) for move in kept)


def test_it_follows_the_engine_through_a_random_game_at_every_table():
    for seed, (players, rules) in enumerate(every_table()):
        rng = Random(seed)
        game = shuffled_deal(players, rules, rng)
        position = true_position(game, game.attacker)
        while not game.is_over:
            # Now and then a seat throws in while the defender is thinking.
            seats = game.waiting_for if rng.random() < 0.8 else range(players)
            moves = [(seat, move) for seat in seats for move in legal_moves(game, seat)]
            seat, move = rng.choices(moves, [0.1 if move == TAKE else 1 for _, move in moves])[0]
            position.mover = seat
            if rng.random() < 0.1:
                position = true_position(game, seat)
            position = position.after(to_play(move, game.trump))
            game = skip_idle_seats(apply(game, seat, move))
            assert_same(position, game)


def test_it_calls_the_same_draw_after_too_many_takes():
    game = replace(ending("7H 8H", "9D", "10C"), takes_in_a_row=TAKES_FOR_A_DRAW - 1)
    position = true_position(game, 0)
    for move in ("attack 7H", "take"):
        position.make(to_play(parse_move(move), game.trump))
    assert position.is_over
    assert_same(position, play(game, "0 attack 7H", "1 take"))


def test_looking_ahead_leaves_the_position_as_it_was():
    game = ending("7H", "9H", stock="AH 6S")
    position = true_position(game, 0)
    ahead = position.after(position.options()[0])
    ahead.make(ahead.options()[0])
    assert not ahead.stock
    assert_same(position, game)
