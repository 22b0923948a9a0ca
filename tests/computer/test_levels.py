from random import Random

import pytest

from durak_bot.computer import LEVELS, SEARCHING_LEVELS, choose_move
from durak_bot.rules import view
from simulation.arena import mixed, random_table
from tests.computer.games import opening, positions_in_play

GAME = opening("7H 8D", "9H 9D")


def test_an_unknown_level_is_named():
    with pytest.raises(ValueError, match="'expert' is not a level"):
        choose_move(view(GAME, 0), "expert", Random(1))


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seat", [1, None])
def test_a_seat_with_no_move_is_refused(level, seat):
    with pytest.raises(ValueError, match="no move"):
        choose_move(view(GAME, seat), level, Random(1))


@pytest.mark.parametrize(
    ("levels", "games"), [(["easy", "normal"], 150), (["hard", "master", "strong"], 3)]
)
def test_games_under_mixed_house_rules_are_legal_and_come_to_an_end(levels, games):
    _, endless = mixed(levels, games, seed=1)
    assert endless == 0


@pytest.mark.parametrize("level", LEVELS)
def test_a_seat_may_be_asked_to_throw_in_while_the_defender_thinks(level):
    views = [
        seen
        for seed in range(6)
        for game, _ in positions_in_play(*random_table(Random(seed)), seed)
        if game.defender_is_thinking
        for seat in game.right_holders
        if len((seen := view(game, seat)).legal) > 1
    ]
    assert len(views) >= 20
    for seen in Random(1).sample(views, 20):
        assert choose_move(seen, level, Random(1)) in seen.legal


def test_the_levels_that_search_are_named():
    assert SEARCHING_LEVELS == ("strong", "hard", "master")
