from dataclasses import replace
from random import Random

from durak_bot.computer.hard import hard_move
from durak_bot.computer.normal import normal_move
from durak_bot.rules import Rules, parse_cards, view
from tests.computer.games import choice, ending, opening, positions_in_play
from tests.rules.book import play


def test_the_same_random_numbers_give_the_same_move():
    for game, seat in list(positions_in_play(3, Rules(), seed=1))[:10]:
        seen = view(game, seat)
        assert hard_move(seen, Random(7), lambda: False) == hard_move(
            seen, Random(7), lambda: False
        )


def test_with_no_time_at_all_it_plays_by_the_rules_of_thumb():
    for game, seat in positions_in_play(2, Rules(), seed=2):
        if len(game.stock) > 1:
            seen = view(game, seat)
            assert hard_move(seen, Random(1), lambda: True) == normal_move(seen)


def test_it_leads_its_best_card_first_when_only_that_wins():
    game = ending("7H AS", "8H 9D")
    assert choice(game, "normal") == "attack 7H"
    assert choice(game, "hard") == "attack AS"


def test_it_leads_what_it_remembers_that_the_defender_cannot_beat():
    def lead(picked_up):
        game = ending("7H 8D", picked_up, "KS QS")
        return choice(replace(game, shown=frozenset(parse_cards(picked_up))), "hard")

    assert lead("9H 10C") == "attack 8D"
    assert lead("9D 10C") == "attack 7H"


def test_early_on_it_takes_a_low_trump_rather_than_spend_its_ace():
    game = opening("7S 8H 9D 10C JH QD", "AS KS 10H JD QC KH")
    game = play(game, "0 attack 7S")
    assert choice(game, "normal") == "beat 7S KS"
    assert choice(game, "hard") == "take"
