"""What holds in every position of every game, whatever the house rules."""

import json
import random
from dataclasses import replace
from itertools import combinations, pairwise, product

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from durak_bot.rules import (
    PASS,
    TAKE,
    IllegalMove,
    Move,
    MoveKind,
    Record,
    apply,
    bout_end,
    from_snapshot,
    full_deck,
    legal_moves,
    to_snapshot,
    view,
    why_unplayable,
)
from tests.rules.book import ALL_RULES, PLAYING_RULES, random_record


@st.composite
def records(draw):
    rules = draw(st.sampled_from(ALL_RULES))
    players = draw(st.sampled_from([n for n in range(9) if rules.seats(n)]))
    last_fool = draw(st.none() | st.integers(0, players - 1))
    return random_record(draw(st.integers(0, 2**32)), players, rules, last_fool)


def seeded(games):
    return settings(
        max_examples=games,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=[HealthCheck.too_slow],
    )


def test_a_game_ends_under_every_combination_of_house_rules():
    for seed, rules in enumerate(PLAYING_RULES):
        game = random_record(seed, 4, rules).replay()
        holders = {seat for seat, hand in enumerate(game.hands) if hand}
        assert holders <= set(game.fools) or game.takes_in_a_row == 50
        assert game.fools or rules.draws or game.takes_in_a_row == 50


@seeded(60)
@given(records())
def test_no_card_is_made_or_lost(record):
    deck = list(full_deck(record.rules.deck_size))
    for game in record.positions():
        piles = (*game.hands, game.stock, game.discard, game.table_cards)
        assert sorted(card for pile in piles for card in pile) == deck


@seeded(60)
@given(records())
def test_someone_can_move_until_the_end_and_nobody_after(record):
    for game in record.positions():
        movers = {seat for seat in range(game.players) if legal_moves(game, seat)}
        assert bool(movers) == bool(game.waiting_for) == (not game.is_over)
        assert movers.issuperset(game.waiting_for)
        assert movers.isdisjoint(game.out)


@seeded(60)
@given(records())
def test_no_bout_exceeds_the_cap(record):
    for game in record.positions():
        assert len(game.table) <= (5 if game.rules.first_bout_five and not game.discard else 6)
        assert len(game.unbeaten) <= len(game.hands[game.defender])


@seeded(60)
@given(records())
def test_a_bout_ends_exactly_when_the_table_is_cleared(record):
    for (game, after), (seat, move) in zip(pairwise(record.positions()), record.moves, strict=True):
        end = bout_end(game, seat, move)
        assert (end is None) == bool(after.table)
        if end:
            assert end.taken == (after.discard == game.discard)
        if game.rules.throwers == "nobody":
            assert move != PASS
            assert move.kind != MoveKind.ATTACK or not game.table


@seeded(60)
@given(records())
def test_no_trump_is_shown_twice(record):
    shown = [move.cards[0] for _, move in record.moves if move.kind == MoveKind.SHOW]
    assert sorted(shown) == sorted(record.replay().shown_trumps)
    assert not shown or (record.rules.transfer and record.rules.show_trump)


@seeded(20)
@given(records())
def test_a_card_has_an_obstacle_unless_a_legal_move_uses_it(record):
    for game in list(record.positions())[:-1:5]:
        for seat, hand in enumerate(game.hands):
            used = hand.intersection(c for move in legal_moves(game, seat) for c in move.cards)
            assert {card for card in hand if not why_unplayable(game, seat, card)} == used


def conceivable_moves(game, seat):
    """Every set of one rank and every beat from this hand, and some moves that are nonsense."""
    hand = sorted(game.hands[seat])
    stranger = next(card for card in full_deck(52) if card not in hand)
    sets = {(stranger,), *combinations(hand[:3], 2), *((card, card) for card in hand[:1])}
    for rank in {card.rank for card in hand}:
        same = [card for card in hand if card.rank == rank]
        sets.update(cards for size in range(1, 5) for cards in combinations(same, size))
    beats = product((*game.table_cards, stranger), (*hand, stranger))
    return {
        TAKE,
        PASS,
        *(Move(kind, cards) for kind in (MoveKind.ATTACK, MoveKind.TRANSFER) for cards in sets),
        *(Move(MoveKind.SHOW, (card,)) for card in (*hand, stranger)),
        *(Move(MoveKind.BEAT, cards) for cards in beats),
    }


def is_accepted(game, seat, move):
    try:
        apply(game, seat, move)
    except IllegalMove:
        return False
    return True


@seeded(40)
@given(records(), st.integers(0, 4))
def test_apply_accepts_exactly_the_legal_moves(record, first):
    for game in list(record.positions())[first::5]:
        for seat in range(game.players):
            accepted = [m for m in conceivable_moves(game, seat) if is_accepted(game, seat, m)]
            assert sorted(map(str, accepted)) == sorted(map(str, legal_moves(game, seat)))


@seeded(30)
@given(records())
def test_records_and_snapshots_survive_json(record):
    assert Record.from_json(json.loads(json.dumps(record.to_json()))) == record
    for game in record.positions():
        assert from_snapshot(json.loads(json.dumps(to_snapshot(game)))) == game


def with_unseen_cards_shuffled(game, seat, seen, rng):
    own = frozenset() if seat is None else game.hands[seat]
    unseen = sorted(frozenset(game.stock).union(*game.hands) - own - seen)
    swap = dict(zip(unseen, rng.sample(unseen, len(unseen)), strict=True))
    return replace(
        game,
        hands=tuple(frozenset(swap.get(card, card) for card in hand) for hand in game.hands),
        stock=tuple(swap.get(card, card) for card in game.stock),
    )


@seeded(40)
@given(records())
def test_shuffling_unseen_cards_leaves_a_view_unchanged(record):
    rng = random.Random(0)
    seen = set()  # kept here, so that the test does not trust the engine's own account
    last_played = [(), *(move.cards for _, move in record.moves)]
    for game, played in zip(record.positions(), last_played, strict=True):
        seen.update(played, [game.trump_card])
        seat = rng.choice([None, *range(game.players)])
        assert view(with_unseen_cards_shuffled(game, seat, seen, rng), seat) == view(game, seat)
