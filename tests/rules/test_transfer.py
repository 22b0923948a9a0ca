from durak_bot.rules import Reason, parse_cards
from tests.rules.book import hand, play, position, refusal, roles


def test_a_transfer_of_several_cards_makes_the_next_player_defend():
    game = position("7H KD", "7D 7C 9H", "8H 8D 8C", transfer=True)
    game = play(game, "0 attack 7H", "1 transfer 7D 7C")
    assert (roles(game), game.unbeaten) == ((1, 2), parse_cards("7H 7D 7C"))


def test_an_attack_can_be_transferred_back():
    game = position("7H 7C KD", "7D 9H 9D 9C", transfer=True)
    assert roles(play(game, "0 attack 7H", "1 transfer 7D", "0 transfer 7C")) == (0, 1)


def test_a_player_with_too_few_cards_is_not_skipped():
    game = play(position("7H KD", "7D 9H", "8H", "QH QD QC", transfer=True), "0 attack 7H")
    assert refusal(game, "1 transfer 7D") == Reason.TRANSFER_TARGET_SHORT


def test_a_player_who_is_out_is_skipped():
    game = position("7H KD", "7D 9H", "", "QH QD", transfer=True)
    assert roles(play(game, "0 attack 7H", "1 transfer 7D")) == (1, 3)


def test_whoever_transferred_throws_in_first_and_draws_first():
    game = position("7H KD", "7D 9H", "8H 8D 8C", stock="AS", transfer=True)
    game = play(game, "0 attack 7H", "1 transfer 7D", "2 take")
    assert game.waiting_for == [1]
    assert hand(play(game, "1 pass", "0 pass"), 1) == "9H AS"
