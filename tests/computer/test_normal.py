from dataclasses import replace
from random import Random

from durak_bot.computer.normal import normal_move, normal_play
from durak_bot.computer.position import to_play
from durak_bot.rules import view
from simulation.arena import random_table
from tests.computer.games import choice, ending, opening, positions_in_play, true_position
from tests.rules.book import play


def test_it_leads_its_cheapest_card_and_keeps_trumps():
    assert choice(opening("7S 9H JD", "AH AD"), "normal") == "attack 9H"


def test_it_leads_from_a_pair_unless_the_pair_is_much_dearer():
    assert choice(opening("7H 9H 9D", "AH AD"), "normal") == "attack 9H"
    assert choice(opening("7H KH KD", "AH AD"), "normal") == "attack 7H"


def test_it_beats_with_its_cheapest_card():
    game = play(opening("8H 6D", "7S 7H 10H KH"), "0 attack 8H")
    assert choice(game, "normal") == "beat 8H 10H"


def test_it_beats_with_a_rank_that_is_on_the_table_if_it_can():
    game = opening("8H 8D 6C", "QH 9D QD 7C")
    game = play(game, "0 attack 8H", "1 beat 8H QH", "0 attack 8D")
    assert choice(game, "normal") == "beat 8D QD"


def test_it_takes_at_once_if_it_cannot_beat_everything():
    assert choice(play(opening("8H 8D", "9H 7D 7C"), "0 attack 8H 8D"), "normal") == "take"


def test_it_throws_in_a_trump_only_once_the_stock_is_gone():
    hands, moves = ("8H 8S 6D", "9H 7D 7C"), ("0 attack 8H", "1 beat 8H 9H")
    assert choice(play(opening(*hands), *moves), "normal") == "pass"
    assert choice(play(ending(*hands), *moves), "normal") == "attack 8S"


def test_it_gives_a_defender_who_takes_its_plain_cards_but_no_trump():
    game = play(ending("8H 8D 8C 8S KD", "6H 7H 6D 7D 7C"), "0 attack 8H", "1 take")
    assert choice(game, "normal") == "attack 8D 8C"
    assert choice(play(game, "0 attack 8D 8C"), "normal") == "pass"


def test_it_transfers_with_a_trump_only_if_it_would_have_to_take():
    def answer(hand):
        return choice(play(opening("8H 6D 6C", hand, transfer=True), "0 attack 8H"), "normal")

    assert answer("8D 9H") == "transfer 8D"
    assert answer("8S 9H") == "beat 8H 9H"
    game = play(opening("8H 8D 6D 6C 7C", "8S 9C", transfer=True), "0 attack 8H 8D")
    assert choice(game, "normal") == "transfer 8S"


def test_it_varies_its_lead_when_cards_are_going_round_in_a_circle():
    game = ending("7H 9H JH", "7D 9D", "7C 9C")

    def leads(runs):
        return {choice(replace(game, takes_in_a_row=takes), "normal") for takes in runs}

    assert leads(range(8)) == {"attack 7H"}
    assert len(leads(range(8, 30))) == 3


def test_inside_a_search_it_plays_as_it_would_without_seeing_the_other_cards():
    for seed in range(15):
        for game, seat in positions_in_play(*random_table(Random(seed)), seed):
            blind = to_play(normal_move(view(game, seat)), game.trump)
            assert normal_play(true_position(game, seat)) == blind


def test_it_leads_a_whole_plain_rank_when_nothing_may_be_thrown_in():
    assert choice(opening("7H 7D 7S 9C", "AH AD AC", throwers="nobody"), "normal") == "attack 7H 7D"


def test_it_shows_a_trump_unless_a_plain_card_can_transfer():
    def answer(hand):
        game = opening("7H 9C JC", hand, transfer=True, show_trump=True)
        return choice(play(game, "0 attack 7H"), "normal")

    assert answer("7S 8H") == "show 7S"
    assert answer("7S 7D") == "transfer 7D"
