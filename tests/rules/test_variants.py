import pytest

from durak_bot.rules import (
    Reason,
    bout_end,
    epaulettes,
    parse_cards,
    parse_move,
    view,
)
from tests.rules.book import hand, play, position, refusal, roles

SHOWING = {"transfer": True, "show_trump": True}


def test_in_simple_durak_nothing_follows_the_lead():
    game = play(position("7H 7D 8C", "8H 9H", "7C KD", throwers="nobody"), "0 attack 7H")
    assert refusal(game, "0 attack 7D") == Reason.NOT_YOUR_TURN
    assert roles(play(game, "1 beat 7H 8H")) == (1, 2)
    assert roles(play(game, "1 take")) == (2, 0)


def test_in_simple_durak_a_set_is_led_and_transferred_as_ever():
    game = position("7H 7D 8C", "7C 9H", "8H 8D 9C KD", throwers="nobody", transfer=True)
    game = play(game, "0 attack 7H 7D", "1 transfer 7C", "2 beat 7H 8H", "2 beat 7D 8D")
    assert roles(play(game, "2 beat 7C 9C")) == (2, 0)


def test_a_trump_that_is_shown_transfers_stays_in_the_hand_and_is_known():
    game = play(position("7H KD", "7S 9H", "8H", **SHOWING), "0 attack 7H", "1 show 7S")
    assert (roles(game), game.unbeaten, hand(game, 1)) == ((1, 2), parse_cards("7H"), "7S 9H")
    assert view(game, 0).known[1] == set(parse_cards("7S"))


def test_showing_needs_as_many_cards_next_door_as_lie_on_the_table():
    game = play(position("7H 7D KD", "7S 9H", "8H", **SHOWING), "0 attack 7H 7D")
    assert refusal(game, "1 show 7S") == Reason.TRANSFER_TARGET_SHORT


def test_a_trump_that_was_shown_can_still_be_played():
    game = position("7H 7C 8D 9D KD", "7S 9H", **SHOWING)
    game = play(game, "0 attack 7H", "1 show 7S", "0 transfer 7C", "1 transfer 7S")
    assert (roles(game), hand(game, 1)) == ((1, 0), "9H")


def test_showing_does_nothing_without_transfer():
    game = play(position("7H KD", "7S 9H", show_trump=True), "0 attack 7H")
    assert refusal(game, "1 show 7S") == Reason.TRANSFER_OFF


def test_without_draws_the_last_defender_is_the_fool():
    assert play(position("7H", "8H", draws=False), "0 attack 7H", "1 beat 7H 8H").fools == (1,)


def test_without_draws_the_last_defenders_whole_team_are_fools():
    game = position("7H", "8H", "", "", teams=True, draws=False)
    assert play(game, "0 attack 7H", "1 beat 7H 8H").fools == (1, 3)


def test_in_teams_a_transfer_goes_to_the_next_opponent_and_the_throwers_change_sides():
    hands = ("7H KD", "7D 9H", "", "7C QD", "8H 8D 8C", "JD")
    game = position(*hands, teams=True, transfer=True, throw_in="anyone")
    game = play(game, "0 attack 7H", "1 transfer 7D")
    assert roles(game) == (1, 4)
    assert play(game, "4 take").waiting_for == [1, 3, 5]


@pytest.mark.parametrize(
    ("game", "moves", "worn"),
    [
        (position("6H", "7D 8D"), ["0 attack 6H", "1 take"], {1: 1}),
        (position("6H 6D 6C", "7D 8D 9D"), ["0 attack 6H 6D 6C", "1 take"], {1: 2}),
        (position("6H 6D", "7H 8C"), ["0 attack 6H 6D", "1 beat 6H 7H", "1 take"], {1: 1}),
        (position("6H", "7H 8D"), ["0 attack 6H", "1 beat 6H 7H"], {1: 0}),
        (position("7H", "7D 8D"), ["0 attack 7H", "1 take"], {1: 0}),
        (position("9H", "JD QD", deck_size=24), ["0 attack 9H", "1 take"], {1: 1}),
        (position("6H", "JD QD", deck_size=52), ["0 attack 6H", "1 take"], {1: 0}),
        (position("6H", "7D", "", "8D", teams=True), ["0 attack 6H", "1 take"], {1: 1, 3: 0}),
        (position("6H", "7H"), ["0 attack 6H", "1 beat 6H 7H"], {}),
    ],
)
def test_a_fool_wears_the_lowest_cards_that_he_left_unbeaten(game, moves, worn):
    game = play(game, *moves[:-1])
    seat, last = moves[-1].split(maxsplit=1)
    end = bout_end(game, int(seat), parse_move(last))
    assert epaulettes(play(game, moves[-1]), end) == worn
