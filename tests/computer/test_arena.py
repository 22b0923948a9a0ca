import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from durak_bot.rules import TAKE, IllegalMove, Rules, view
from simulation import arena
from tests.computer.games import ending, opening
from tests.rules.book import play


def greedy(game):
    return str(arena.greedy(view(game, game.waiting_for[0]), Random(1)))


def test_greedy_plays_its_cheapest_single_card_and_takes_only_when_it_must():
    game = opening("7S 9H 9D", "AS 7D")
    assert greedy(game) == "attack 9H"
    game = play(game, "0 attack 9H")
    assert greedy(game) == "beat 9H AS"
    assert greedy(play(game, "1 beat 9H AS", "0 attack 9D")) == "take"


def test_greedy_throws_in_no_trump_while_the_stock_lasts():
    hands, moves = ("8H 8S", "9H 7D"), ("0 attack 8H", "1 beat 8H 9H")
    assert greedy(play(opening(*hands), *moves)) == "pass"
    assert greedy(play(ending(*hands), *moves)) == "attack 8S"


def test_rotating_the_seats_makes_equal_players_come_out_exactly_even():
    report = arena.match(["greedy", "greedy"], Rules(), games=40, seed=1)
    assert report[3].startswith("is not the fool in a decided game: 50.0%")


def test_the_interval_is_wilsons_and_does_not_shrink_for_repeats_of_a_deal():
    assert arena.share([(1, 1)] * 10 + [(0, 1)] * 90) == "10.0% (5.5% to 17.4%) of 100"
    assert arena.share([(2, 2)] * 10 + [(0, 2)] * 90) == "10.0% (5.5% to 17.4%) of 200"


def test_an_illegal_move_stops_the_run(monkeypatch):
    monkeypatch.setitem(arena.PLAYERS, "easy", lambda seen, rng: TAKE)
    with pytest.raises(IllegalMove):
        arena.mixed(["easy"], games=1, seed=1)


@pytest.mark.parametrize(
    ("rules", "complaint"), [('{"teams": true}', "do not seat 2"), ('{"jokers": 2}', "jokers")]
)
def test_a_match_that_cannot_be_played_is_explained(rules, complaint):
    command = [sys.executable, "benchmarks/arena.py", "match", "easy", "normal", "--rules", rules]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert result.returncode == 2
    assert complaint in result.stderr
