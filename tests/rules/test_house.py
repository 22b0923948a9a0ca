import pytest

from durak_bot.rules import RULE_CHOICES, Rules, full_deck


def test_the_first_choice_of_each_rule_is_the_classic_game():
    assert Rules(**{name: choices[0] for name, choices in RULE_CHOICES.items()}) == Rules()
    assert Rules().differences() == {}


@pytest.mark.parametrize(("size", "lowest", "most"), [(24, "9S", 4), (36, "6S", 6), (52, "2S", 8)])
def test_each_deck_has_its_lowest_card_and_its_most_players(size, lowest, most):
    assert (str(min(full_deck(size))), len(set(full_deck(size)))) == (lowest, size)
    assert [n for n in range(10) if Rules(deck_size=size).seats(n)] == list(range(2, most + 1))


def test_teams_need_four_six_or_eight_players():
    assert [n for n in range(12) if Rules(deck_size=52, teams=True).seats(n)] == [4, 6, 8]


@pytest.mark.parametrize(
    ("differences", "message"),
    [
        ({"deck_size": 32}, "deck_size must be one of"),
        ({"deck_size": 36.0}, "deck_size must be one of"),
        ({"transfer": 1}, "transfer must be one of"),
        ({"throw_in": ["anyone"]}, "throw_in must be one of"),
        ({"jokers": True}, "'jokers' is not a house rule"),
    ],
)
def test_unknown_rules_are_refused(differences, message):
    with pytest.raises(ValueError, match=message):
        Rules.from_differences(differences)
