from durak_bot.rules import Reason
from tests.rules.book import play, position, refusal, roles

ONE_BEATEN = ("0 attack 7H", "1 beat 7H 8H")


def test_the_partner_of_the_defender_neither_throws_nor_passes():
    game = play(position("7H KD", "8H 9H", "7C", "7D", teams=True, throw_in="anyone"), *ONE_BEATEN)
    assert refusal(game, "3 attack 7D") == Reason.NOT_YOUR_TURN
    assert roles(play(game, "0 pass", "2 pass")) == (1, 2)


def test_the_defender_is_the_next_opponent_not_the_next_seat():
    game = position("7H KD", "8H 9H", "", "QD", "JD", "10D", teams=True)
    assert roles(play(game, *ONE_BEATEN, "0 pass", "4 pass")) == (1, 4)


def test_after_a_take_the_next_opponent_of_the_defender_attacks():
    game = position("7H KD", "8H 9H", "", "QD", teams=True)
    assert roles(play(game, "0 attack 7H", "1 take", "0 pass")) == (0, 1)


def test_a_defender_who_goes_out_hands_the_lead_to_the_next_partner():
    game = position("7H KD", "8H", "QD", "JD", teams=True)
    assert roles(play(game, *ONE_BEATEN)) == (3, 0)


def test_neighbours_are_the_attacker_and_the_next_opponent_of_the_defender():
    hands = ("7H KD", "8H 9H", "", "QD", "JD", "10D", "9D", "8D")
    game = position(*hands, teams=True, deck_size=52, throwers="neighbours", throw_in="anyone")
    assert play(game, *ONE_BEATEN).waiting_for == [0, 4]


def test_the_whole_team_that_holds_cards_are_fools_even_a_member_who_is_out():
    game = play(position("7H", "8H 9H", "", "", teams=True), *ONE_BEATEN)
    assert (game.is_over, game.fools) == (True, (1, 3))


def test_teams_that_run_out_together_draw():
    game = play(position("7H", "8H", "", "", teams=True), *ONE_BEATEN)
    assert (game.is_over, game.fools) == (True, ())
