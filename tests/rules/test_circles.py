"""Every game ends, however stubborn its players."""

import json
import random
from dataclasses import replace

import pytest

from durak_bot.rules import (
    PASS,
    TAKE,
    Record,
    Rules,
    apply,
    deal,
    from_snapshot,
    full_deck,
    legal_moves,
    to_snapshot,
)
from tests.rules.book import PLAYING_RULES, play, position

MOST_MOVES = 20_000


def always_takes(moves, _rng):
    return next((move for move in (TAKE, PASS) if move in moves), moves[0])


def takes_and_throws_in(moves, _rng):
    return TAKE if TAKE in moves else moves[0]


def passes_the_attack_on(moves, rng):
    return next((m for m in moves if m.kind in ("show", "transfer")), always_takes(moves, rng))


def takes_and_leads_anything(moves, rng):
    return always_takes(rng.sample(moves, len(moves)), rng)


STUBBORN = (always_takes, takes_and_throws_in, passes_the_attack_on, takes_and_leads_anything)


def stubborn_moves(game, players, rng):
    while not game.is_over:
        seat = game.waiting_for[0]
        move = players[seat](legal_moves(game, seat), rng)
        game = apply(game, seat, move)
        yield seat, move, game


@pytest.mark.parametrize("deck_size", [24, 36, 52])
def test_stubborn_players_finish_under_every_rule_set(deck_size):
    for seed, rules in enumerate(r for r in PLAYING_RULES if r.deck_size == deck_size):
        rng = random.Random(seed)
        count = rng.choice([n for n in (3, 3, 4, 5, 6) if rules.seats(n)])
        game = deal(
            rng.sample(full_deck(deck_size), deck_size), count, replace(rules, redeal=False)
        )
        players = rng.choices(STUBBORN, k=count) if seed % 5 == 4 else [STUBBORN[seed % 5]] * count
        for number, _ in enumerate(stubborn_moves(game, players, rng)):
            assert number < MOST_MOVES, (rules, count, players)


def circle():
    """Three who always take, until the rules stop them."""
    rules, deck = Rules(redeal=False), tuple(random.Random(1).sample(full_deck(), 36))
    *_, (_, _, end) = steps = list(stubborn_moves(deal(deck, 3, rules), [always_takes] * 3, None))
    return Record(3, rules, deck, tuple(step[:2] for step in steps), ()), end


def test_cards_that_go_round_while_the_stock_lasts_end_in_a_draw():
    record, end = circle()
    assert end.stock and (end.stalled_takes, end.fools) == (200, ())
    assert record.replay() == end == from_snapshot(json.loads(json.dumps(to_snapshot(end))))


def test_a_record_that_went_round_for_longer_still_replays():
    record, end = circle()
    attacker = end.next_opponent(end.defender)
    game = replace(end, is_over=False, stalled_takes=0, attacker=attacker)
    game = replace(game, defender=game.next_opponent(attacker))
    moves, rng = list(record.moves), random.Random(1)
    for seat, move, last in stubborn_moves(game, [lambda legal, _: legal[0]] * 3, rng):
        moves.append((seat, move))
        fools = last.fools
    assert replace(record, moves=tuple(moves), fools=fools).replay().fools == fools != ()


def test_stalled_takes_do_not_bring_the_draw_without_a_stock_nearer():
    game = replace(position("6H 7H 8H 9H 10H JH", "6D 7D 8D", stock="AS"), stalled_takes=199)
    game = play(game, "0 attack 6H", "1 take", "0 pass")
    assert (game.is_over, game.takes_in_a_row, game.stalled_takes) == (False, 1, 0)
