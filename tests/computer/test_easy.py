from collections import Counter

from tests.computer.games import choice, opening
from tests.rules.book import play


def choices(game):
    return Counter(choice(game, "easy", seed) for seed in range(100))


def test_it_mostly_leads_its_cheapest_card_and_never_a_dear_one():
    leads = choices(opening("7H 9D QC AS", "AH AD"))
    assert set(leads) == {"attack 7H", "attack 9D"}
    assert leads["attack 7H"] > leads["attack 9D"]


def test_it_starts_on_a_defence_that_cannot_hold():
    assert set(choices(play(opening("8H 8D", "9H 7D 7C"), "0 attack 8H 8D"))) == {"beat 8H 9H"}


def test_it_sometimes_overlooks_a_throw_in_and_sometimes_wastes_a_trump():
    for card in ("8D", "8S"):
        game = play(opening(f"8H {card}", "9H 7D 7C"), "0 attack 8H", "1 beat 8H 9H")
        assert set(choices(game)) == {"pass", f"attack {card}"}
