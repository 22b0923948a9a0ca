from dataclasses import replace

import pytest

from durak_bot.rules import BoutEnd, Pair, Reason, bout_end, parse_cards, parse_move
from tests.rules.book import hand, play, position, refusal, roles

FOUR = ("7H 7D KD", "8H 9D 9C AH", "7C 8D QD", "8C JD")
ONE_BEATEN = ("0 attack 7H", "1 beat 7H 8H")


def test_the_defender_beats_a_lead_of_several_cards_in_any_order():
    game = play(position(*FOUR), "0 attack 7H 7D", "1 beat 7D 9D", "1 beat 7H 8H")
    assert game.table_cards == parse_cards("7H 8H 7D 9D")


def test_the_holder_of_the_right_throws_in_while_the_defender_thinks():
    game = play(position(*FOUR), "0 attack 7H", "0 attack 7D")
    assert (game.unbeaten, game.waiting_for) == (parse_cards("7H 7D"), [1])


def test_the_rank_of_a_defending_card_can_be_thrown_in():
    game = play(position(*FOUR), *ONE_BEATEN, "0 pass", "2 attack 8D")
    assert game.unbeaten == parse_cards("8D")


def test_the_right_goes_clockwise_and_each_player_must_pass():
    game = play(position(*FOUR), *ONE_BEATEN)
    for seat in (0, 2, 3):
        assert game.waiting_for == [seat]
        game = play(game, f"{seat} pass")
    assert game.bout == 2


def test_the_right_skips_a_player_with_no_cards():
    assert play(position("7H", "8H 9H", "7C"), *ONE_BEATEN).waiting_for == [2]


@pytest.mark.parametrize("answer", ["1 beat 8D 9D", "1 take"])
def test_a_beat_or_a_take_clears_the_passes_but_a_throw_does_not(answer):
    game = play(position(*FOUR), *ONE_BEATEN, "0 pass", "2 attack 8D")
    assert refusal(game, "0 attack 7D") == Reason.NOT_YOUR_TURN
    assert play(game, answer).waiting_for == [0]


def test_under_anyone_all_who_have_not_passed_hold_the_right():
    game = play(position(*FOUR, throw_in="anyone"), *ONE_BEATEN, "2 pass")
    assert game.waiting_for == [0, 3]
    assert refusal(game, "2 attack 8D") == Reason.NOT_YOUR_TURN
    assert play(game, "3 attack 8C").unbeaten == parse_cards("8C")


def test_under_anyone_only_the_attacker_leads():
    assert refusal(position(*FOUR, throw_in="anyone"), "2 attack 7C") == Reason.NOT_YOUR_TURN


def test_under_neighbours_the_far_player_neither_throws_nor_passes():
    game = play(position(*FOUR, throwers="neighbours", throw_in="anyone"), *ONE_BEATEN)
    assert refusal(game, "3 attack 8C") == Reason.NOT_YOUR_TURN
    assert play(game, "0 pass", "2 pass").bout == 2


def test_the_neighbour_is_the_next_player_still_in_the_game():
    game = position("7H KD", "8H 9H", "", "8C", "8D", throwers="neighbours", throw_in="anyone")
    assert play(game, *ONE_BEATEN).waiting_for == [0, 3]


def test_a_defence_discards_the_table_and_the_defender_attacks():
    game = play(position(*FOUR), *ONE_BEATEN, "0 pass", "2 pass", "3 pass")
    assert (game.discard, game.table) == (set(parse_cards("7H 8H")), ())
    assert roles(game) == (1, 2)


def test_a_taker_gets_the_whole_table_with_later_throws_and_loses_the_turn():
    game = play(position(*FOUR), *ONE_BEATEN, "0 attack 7D", "1 take", "0 pass")
    game = play(game, "2 attack 7C", "2 pass", "3 pass")
    assert (hand(game, 1), game.discard) == ("7H 7D 7C 8H 9D 9C AH", set())
    assert roles(game) == (2, 3)


FOUR_THROWN = ("0 attack 7H 7D 7C", "1 beat 7H 9H", "0 attack 9S")
LONG_BOUT = ("7H 7D 7C 9S 9D 9C 7S", "9H 10H 10D 10C JH JD JC QH")


def test_the_sixth_attacking_card_ends_the_bout_without_passes():
    game = play(position(*LONG_BOUT), *FOUR_THROWN, "0 attack 9D", "1 take")
    game = play(game, "0 attack 9C")
    assert (game.bout, hand(game, 0)) == (2, "7S")


def test_a_seventh_attacking_card_is_refused():
    game = play(position(*LONG_BOUT), *FOUR_THROWN, "0 attack 9D 9C")
    assert refusal(game, "0 attack 7S") == Reason.OVER_CAP


def test_unbeaten_cards_never_outnumber_the_hand_of_a_taker():
    game = play(position("7H 7D 7C", "8H 8D"), "0 attack 7H", "1 take")
    assert refusal(game, "0 attack 7D 7C") == Reason.OVER_CAP
    assert play(game, "0 attack 7D").bout == 2


def test_first_bout_five_holds_until_cards_are_first_discarded():
    fresh = position(*LONG_BOUT, first_bout_five=True)
    after_takes = replace(fresh, bout=3)
    after_a_discard = position(*LONG_BOUT, first_bout_five=True, discard="AH AD")
    for game in (fresh, after_takes):
        assert refusal(play(game, *FOUR_THROWN), "0 attack 9D 9C") == Reason.OVER_CAP
    assert len(play(after_a_discard, *FOUR_THROWN, "0 attack 9D 9C").table) == 6


def test_the_attacker_draws_first_and_the_defender_last():
    game = position(
        "7H 6H 6D 6C 7D 7C", "8H 9H 9D 9C 10H 10D", "JH JD JC QH QD", stock="AH AD AC AS"
    )
    game = play(game, *ONE_BEATEN, "0 pass", "2 pass")
    assert [hand(game, seat).split()[-1] for seat in (0, 2, 1)] == ["AH", "AD", "AC"]
    assert game.stock == parse_cards("AS")


def test_an_empty_hand_is_not_out_while_it_can_draw():
    game = play(position("7H", "8H 9H", stock="AH AS"), *ONE_BEATEN)
    assert (hand(game, 0), game.out, game.is_over) == ("AS AH", set(), False)


def test_when_the_defender_goes_out_the_next_player_attacks():
    game = play(position("7H KD", "8H", "QD"), *ONE_BEATEN)
    assert (game.out, roles(game)) == ({1}, (2, 0))


def test_the_next_defender_is_never_a_player_who_is_out():
    game = play(position("7H KD", "8H 9H", "", "QD"), *ONE_BEATEN, "0 pass", "3 pass")
    assert roles(game) == (1, 3)


def test_the_game_ends_only_with_the_bout_and_the_last_holder_is_the_fool():
    game = play(position("7H", "8H 9H"), "0 attack 7H")
    assert not game.is_over
    game = play(game, "1 beat 7H 8H")
    assert (game.is_over, game.fools, game.waiting_for) == (True, (1,), [])


def test_beating_the_last_card_with_the_last_card_is_a_draw():
    game = play(position("7H", "8H"), *ONE_BEATEN)
    assert (game.is_over, game.fools) == (True, ())


def take_a_card(game):
    game = play(game, f"{game.attacker} attack {min(game.hands[game.attacker])}")
    game = play(game, f"{game.defender} take")
    while game.table:
        game = play(game, f"{game.waiting_for[0]} pass")
    return game


def test_fifty_takes_in_a_row_with_no_stock_are_a_draw():
    game = position("6H 7H 8H", "9D 10D JD", "QC KC AC")
    for _ in range(49):
        game = take_a_card(game)
    assert not game.is_over
    game = take_a_card(game)
    assert (game.is_over, game.fools) == (True, ())


@pytest.mark.parametrize(("stock", "counted"), [("AS", 1), ("AH AS", 0)])
def test_a_take_counts_only_if_the_stock_is_empty_after_the_drawing(stock, counted):
    game = position("6H 7H 8H 9H 10H JH", "6D 7D 8D 9D 10D JD", stock=stock)
    assert take_a_card(game).takes_in_a_row == counted


def test_a_defence_starts_the_count_of_takes_again():
    game = replace(position("7H KD", "8H 9H"), takes_in_a_row=49)
    game = play(game, *ONE_BEATEN, "0 pass")
    assert (game.takes_in_a_row, game.is_over) == (0, False)


@pytest.mark.parametrize(
    ("moves", "last", "taken", "cards"),
    [
        (["0 attack 8H"], "1 beat 8H 9H", False, "8H 9H"),
        (["0 attack 8H"], "1 take", True, "8H"),
    ],
)
def test_the_end_of_a_bout_shows_the_table_with_its_last_card(moves, last, taken, cards):
    game = position("8H 8D", "9H", "QD")
    assert bout_end(game, 0, parse_move("attack 8H")) is None

    ending = bout_end(play(game, *moves), 1, parse_move(last[2:]))

    assert ending == BoutEnd(1, taken, (Pair(*parse_cards(cards)),))
