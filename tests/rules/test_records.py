import json

import pytest

from durak_bot.rules import BadRecord, Record
from tests.rules.book import random_record
from tests.shared_data import shared_file

GOOD = random_record(seed=1).to_json()


def test_games_from_an_independent_engine_replay_to_the_same_fools():
    lines = shared_file("outside-games.jsonl").read_text(encoding="utf-8").splitlines()
    assert len(lines) == 298
    for number, data in enumerate(map(json.loads, lines), 1):
        game = Record.from_json(data).replay()
        assert list(game.fools) == data["fools"], f"game {number}"


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"players": "2"}, "'players' must be a whole number"),
        ({"players": True}, "'players' must be a whole number"),
        ({"players": 9}, "the deal: 9 players"),
        ({"rules": []}, "'rules' must be an object"),
        ({"rules": {"jokers": 2}}, "not a house rule"),
        ({"deck": None}, "'deck' must be text"),
        ({"deck": GOOD["deck"].replace("6S", "AS")}, "repeats AS"),
        ({"last_fool": 5}, "the last fool must be a seat"),
        ({"moves": [3]}, "move 1 must be text"),
        ({"moves": ["take"]}, "move 1 must start with a seat"),
        ({"moves": ["0 fold"]}, "move 1: 'fold' is not a move"),
        ({"moves": ["7 take"]}, r"move 1 \(7 take\) is illegal: no such seat"),
        ({"moves": GOOD["moves"][:-1]}, "not over"),
        ({"moves": [*GOOD["moves"], "0 pass"]}, "illegal: game over"),
        ({"fools": [0, 1]}, r"names the fools \[0, 1\]"),
        ({"unfinished": True}, "is over, not unfinished"),
        ({"unfinished": 1}, "'unfinished' must be true or false"),
        ({"fools": ["0"]}, "each fool must be a whole number"),
    ],
)
def test_a_faulty_record_is_refused_with_the_place_of_the_fault(change, message):
    with pytest.raises(BadRecord, match=message):
        Record.from_json(GOOD | change).replay()


@pytest.mark.parametrize("moves", [0, 1])
def test_an_unfinished_record_ends_in_the_bout_that_broke_off(moves):
    data = GOOD | {"moves": GOOD["moves"][:moves], "fools": [], "unfinished": True}
    record = Record.from_json(data)
    assert record.to_json() == data and not record.replay().is_over
    assert [bout.is_whole for bout in record.bouts()] == [False]
