"""`durak-bot replay --review SEAT`."""

import json
from random import Random

import pytest

from durak_bot.cli import main
from durak_bot.coach import Why, review
from durak_bot.replay import REASON_TEXTS
from durak_bot.rules import Rules
from simulation.arena import Player
from simulation.recording import record_game


@pytest.fixture
def reviewed(tmp_path, capsys):
    def reviewed(record, seat):
        path = tmp_path / "game.json"
        path.write_text(json.dumps(record.to_json()))
        return main(["replay", str(path), "--review", str(seat)]), *capsys.readouterr()

    return reviewed


def game(seed):
    return record_game([Player("easy").choose] * 2, Rules(deck_size=24), Random(seed))


def test_it_prints_what_the_coach_finds(reviewed):
    record = game(21)
    (fool,) = record.fools
    worst = review(record, fool)[0]
    code, out, err = reviewed(record, fool)
    assert (code, err) == (0, "")
    verdict, advice = out.partition(f"Review of seat {fool}:\n")[2].splitlines()[:2]
    assert verdict.startswith(f"  Move {worst.number}, in bout ")
    assert verdict.endswith(f"is a proved mistake: {worst.played}")
    assert advice == f"    Better: {worst.better}. It wins by force."


def test_a_loss_without_a_mistake_is_called_that(reviewed):
    games = (record for record in map(game, range(20)) if record.fools == (0,))
    record = next(record for record in games if not review(record, 0))
    assert "Review of seat 0:\n  No single move lost this one.\n" in reviewed(record, 0)[1]


@pytest.mark.parametrize("seat", [2, -1])
def test_a_seat_that_the_game_lacks_is_a_fault(reviewed, seat):
    code, _, err = reviewed(game(1), seat)
    assert (code, err) == (1, f"game.json: game 1 (line 1): there is no seat {seat} to review\n")


def test_every_reason_has_a_text():
    assert set(REASON_TEXTS) == set(Why)
