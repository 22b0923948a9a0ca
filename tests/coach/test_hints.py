from random import Random

import pytest

from durak_bot.coach import Hint, Reason, Why, hint
from durak_bot.rules import Rules, parse_cards, parse_move, view
from tests.computer.games import ending, opening, positions_in_play
from tests.rules.book import play


def hinted(game, seat=0):
    return hint(view(game, seat), Random(1))


def test_a_move_without_an_alternative_is_called_that():
    assert hinted(ending("7H", "8H 9D")) == Hint(parse_move("attack 7H"), Reason(Why.ONLY_MOVE))


def test_a_forced_win_is_called_a_win():
    game = ending("7H AS", "8H 9D")
    assert hinted(game) == Hint(parse_move("attack AS"), Reason(Why.WINS_BY_FORCE))


@pytest.mark.parametrize(
    ("game", "seat"),
    [
        (ending("7H 8C", "9S"), 0),
        (ending("7H 8D", "9S 10S"), 0),
        (play(ending("7H", "8H 9S"), "0 attack 7H"), 1),
        (play(ending("7H", "8H 9S", "8C 8D"), "0 attack 7H", "1 beat 7H 8H"), 2),
    ],
    ids=["last lead", "two bouts", "last defence", "a third player has just gone out"],
)
def test_a_lost_ending_is_called_lost(game, seat):
    assert hinted(game, seat).reason == Reason(Why.LOSES_BY_FORCE)


def test_a_partner_is_not_solved_as_an_opponent():
    game = play(ending("7H", "8H 9S", "", "10C", teams=True), "0 attack 7H")
    assert hinted(game, 1).reason.code not in (Why.DRAWS_BY_FORCE, Why.KEEPS_TRUMPS)


def test_a_move_with_no_fact_for_it_promises_nothing():
    game = play(ending("7H 9S 6C", "9H AS", "KD"), "0 attack 7H", "1 beat 7H 9H")
    assert hinted(game) == Hint(parse_move("pass"), Reason(Why.NOTHING_BETTER))


def test_a_forced_draw_is_called_a_draw():
    game = play(ending("7H", "8H"), "0 attack 7H")
    assert hinted(game, 1) == Hint(parse_move("beat 7H 8H"), Reason(Why.DRAWS_BY_FORCE))


def test_the_reason_sets_the_move_against_the_next_cheapest():
    game = play(opening("7H 8C 9D 10C JH QD", "AS KS 10H JD QC 7C"), "0 attack 7H")
    reason = Reason(Why.KEEPS_TRUMPS, parse_cards("KS"))
    assert hinted(game, 1) == Hint(parse_move("beat 7H 10H"), reason)


@pytest.mark.parametrize("seat", [1, None])
def test_a_seat_with_no_move_gets_no_hint(seat):
    with pytest.raises(ValueError, match="no move"):
        hinted(ending("7H", "8H"), seat)


@pytest.mark.parametrize(
    ("players", "rules"),
    [(3, Rules(transfer=True)), (2, Rules(deck_size=24, transfer=True, show_trump=True))],
)
def test_every_hint_of_a_game_is_legal(players, rules):
    for game, seat in list(positions_in_play(players, rules, seed=1))[::3]:
        assert hinted(game, seat).move in view(game, seat).legal
