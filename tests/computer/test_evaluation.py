import json
from math import inf
from random import Random

import pytest

from durak_bot.computer.evaluation import (
    STAGES,
    TRAIT_COUNT,
    WEIGHTS_FILE,
    chances,
    fool_chances,
    stage_of,
    traits_by_seat,
)
from durak_bot.computer.normal import play_on
from simulation.linear_training import to_text, train
from tests.computer.games import ending, opening, true_position

RICH_AND_POOR = ("AS KS QS AH AD AC", "6H 7D 8C 9H 10D 7C")


def test_the_shipped_weights_cover_every_stage_and_trait():
    weights = json.loads(WEIGHTS_FILE.read_text())
    assert {stage: len(row) for stage, row in weights.items()} == dict.fromkeys(STAGES, TRAIT_COUNT)


@pytest.mark.parametrize("hands", [RICH_AND_POOR, RICH_AND_POOR[::-1]])
def test_the_judged_chance_is_close_to_what_playing_on_shows(hands):
    start, rng, fools = true_position(opening(*hands), 0), Random(1), []
    for _ in range(400):
        position = start.copy()
        position.stock[1:] = rng.sample(start.stock[1:], len(start.stock) - 1)
        play_on(position, inf)
        fools += position.seating.holders
    assert fool_chances(start)[1] == pytest.approx(fools.count(1) / len(fools), abs=0.08)


def test_the_chances_are_shared_among_the_seats_still_in_the_game():
    found = fool_chances(true_position(ending("7H", "", "8D 9C", "AS"), 0))
    assert set(found) == {0, 2, 3}
    assert sum(found.values()) == pytest.approx(1)


def test_a_short_training_already_learns_that_good_cards_help():
    weights = json.loads(to_text(train(600, Random(1))))
    position = true_position(ending(*RICH_AND_POOR, attacker=1), 1)
    assert chances(traits_by_seat(position), weights[stage_of(position)])[1] > 0.55
