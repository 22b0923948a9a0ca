import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import pytest

from durak_bot.coach import Why, hint, hint_rng, review
from durak_bot.coach.reviews import choices_of
from durak_bot.computer import Thinker
from durak_bot.rules import BadRecord, MoveKind, Rules, legal_moves, view
from simulation.arena import Player
from simulation.minimax import DRAW, WIN, Minimax
from simulation.recording import record_game
from tests.rules.book import random_record

SMALL = Rules(deck_size=24)


def beginners(seed, rules=SMALL):
    return record_game([Player("easy").choose] * 2, rules, Random(seed))


@cache
def spendthrift_game():
    """Seat 0 opens with the ace of trumps, and then plays soundly."""

    def spendthrift(seen, rng):
        if seen.bout == 1 and not seen.table:
            return next(move for move in seen.legal if move.cards == seen.hand[-1:])
        return Player("master").choose(seen, rng)

    for seed in range(1000):
        start = next(beginners(seed, Rules()).positions())
        if start.attacker == 0 and (14, start.trump) in start.hands[0]:
            return record_game([spendthrift, Player("normal").choose], Rules(), Random(seed))
    raise AssertionError("no such deal")


def test_the_last_moves_are_called_mistakes_exactly_when_a_second_solver_says_so():
    proofs = 0
    for seed in (1, 8, 16, 48, 53, 65, 88):
        record = beginners(seed)
        steps = list(enumerate(zip(record.positions(), record.moves, strict=False), 1))
        for seat in (0, 1):
            found = {mistake.number: mistake for mistake in review(record, seat)}
            solver = Minimax(seat, 10**6)
            for number, (game, (mover, move)) in steps:
                if mover != seat or game.stock or sum(map(len, game.hands)) > 6:
                    continue
                best = max(solver.after(game, other) for other in legal_moves(game, seat))
                assert (number in found) == (solver.after(game, move) < best)
                if mistake := found.get(number):
                    assert (mistake.proved, mistake.played) == (True, move)
                    assert solver.after(game, mistake.better) == best
                    codes = {WIN: Why.WINS_BY_FORCE, DRAW: Why.DRAWS_BY_FORCE}
                    assert mistake.reason.code == codes[best]
                    proofs += 1
    assert proofs >= 10


def test_a_wasted_ace_of_trumps_is_a_likely_mistake():
    record = spendthrift_game()
    (mistake,) = [mistake for mistake in review(record, 0) if mistake.number == 1]
    assert not mistake.proved
    assert (mistake.reason.code, mistake.reason.cards) == (Why.KEEPS_TRUMPS, mistake.played.cards)


def hint_for(record, number):
    game, (seat, _) = list(record.positions())[number - 1], record.moves[number - 1]
    return hint(view(game, seat), hint_rng(number - 1))


@pytest.mark.parametrize(
    ("players", "rules"),
    [
        (2, Rules(deck_size=24, transfer=True, show_trump=True)),
        (3, Rules(deck_size=24, throwers="nobody")),
        (4, Rules(deck_size=24, teams=True)),
    ],
)
def test_following_every_hint_earns_no_mistake_however_strict_the_review(
    players, rules, monkeypatch
):
    moves_made, normal = count(), Player("normal").choose

    def choose(seen, rng):
        own_rng = hint_rng(next(moves_made))
        return hint(seen, own_rng).move if seen.seat == 0 else normal(seen, rng)

    record = record_game([choose] * players, rules, Random(106))
    for name in ("_LEAST_SUSPICION", "_LEAST_COST", "_LEAST_COST_OF_A_TRUMP"):
        monkeypatch.setattr(f"durak_bot.coach.reviews.{name}", -1)
    assert review(record, 0) == []
    assert review(record, 1), "so strict a review blames anybody else"


def test_a_hint_that_missed_a_deep_win_is_no_proved_mistake(monkeypatch):
    record = beginners(273)
    assert 17 in [mistake.number for mistake in review(record, 0) if mistake.proved]

    monkeypatch.setattr("durak_bot.coach.reviews.Choice.hinted", lambda choice: choice.played)

    assert review(record, 0) == []


def test_the_better_move_is_the_hint():
    # In the first game, two moves win where the player's did not.
    records = beginners(82), spendthrift_game()
    found = [(record, mistake) for record in records for mistake in review(record, 0)]
    assert {mistake.proved for _, mistake in found} == {True, False}
    for record, mistake in found:
        assert mistake.better == hint_for(record, mistake.number).move != mistake.played


def swapped(record, one, other):
    deck = list(record.deck)
    deck[one], deck[other] = deck[other], deck[one]
    return replace(record, deck=tuple(deck))


def looks_the_same(twin, record):
    try:
        pairs = zip(twin.positions(), record.positions(), strict=True)
        return all(view(one, 0) == view(other, 0) for one, other in pairs)
    except BadRecord:
        return False


def test_cards_that_the_player_could_not_see_change_no_verdict():
    record = spendthrift_game()
    # A card of the opponent's first hand changes places with one that he drew later.
    twins = (swapped(record, held, drawn) for held in range(6, 12) for drawn in range(13, 36))
    twin = next(twin for twin in twins if looks_the_same(twin, record))
    assert review(twin, 0) == review(record, 0) != []


def test_a_lead_that_was_added_to_at_once_is_not_judged_by_halves():
    halves = 0
    for seed in range(12):
        record = random_record(seed, rules=replace(SMALL, transfer=True))
        additions = {
            number
            for number, (game, (seat, move)) in enumerate(
                zip(record.positions(), record.moves, strict=False), 1
            )
            if seat == 0 and move.kind == MoveKind.ATTACK and game.defender_is_thinking
        }
        halves += len(additions)
        for choice in choices_of(record, 0):
            assert not additions & {choice.number, choice.number + 1}
    assert halves


def test_a_game_that_is_not_over_or_a_seat_that_it_lacks_is_refused():
    record = beginners(1)
    with pytest.raises(BadRecord, match="not over"):
        review(replace(record, moves=record.moves[:-1]), 0)
    with pytest.raises(ValueError, match="no seat 2"):
        review(record, 2)


async def test_the_search_process_gives_the_same_review():
    record, thinker = spendthrift_game(), Thinker(background_seconds=170)
    try:
        theirs, own = await thinker.run_in_background(review, record, 0), review(record, 0)
        # NumPy rounds a little differently on one thread than on several.
        assert theirs == [replace(m, cost=pytest.approx(m.cost, abs=1e-4)) for m in own]
    finally:
        await thinker.close()


def test_importing_the_coach_loads_no_numpy():
    check = "import sys, durak_bot.coach; sys.exit('numpy' in sys.modules)"
    assert (
        subprocess.run([sys.executable, "-c", check], cwd=Path(__file__).parents[2]).returncode == 0
    )
