from dataclasses import replace

import pytest

from durak_bot.rules import Rules
from durak_bot.table.outcome import Outcome
from durak_bot.table.phases import Ended
from durak_bot.table.placing import places
from durak_bot.table.rating import Rating, rated
from durak_bot.table.seats import Standing
from tests.table.tables import NAMES, changing, lobby_of


def ended(going_out, fools=(), forfeits=(), **fields):
    return lobby_of(NAMES[:4], **fields).become(Ended, outcome=Outcome(going_out, fools, forfeits))


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (ended(((2,), (0,), (3,)), fools=(1,)), [1, 3, 0, 2]),
        (ended(((0, 2), (3,)), fools=(1,)), [0.5, 3, 0.5, 2]),
        (ended(((0,), (1,), (2, 3))), [0, 1, 2.5, 2.5]),
        (ended(((0,), (1,), (2, 3)), fools=(2,)), [0, 1, 3, 2]),
        (ended(((0,), (1,), (2,)), fools=(3,), forfeits=(0,)), [3, 0, 1, 2]),
        (ended(((1,), (0,), (2,)), fools=(1, 3), rules=Rules(teams=True)), [0.5, 2.5, 0.5, 2.5]),
    ],
    ids=["in order", "out together", "a draw", "no draws", "a forfeit", "teams"],
)
def test_places_follow_the_order_of_going_out(table, expected):
    assert list(places(table).values()) == expected


def test_whoever_was_kicked_has_no_place():
    table = changing(ended(((2,), (0,), (3,)), fools=(1,)), 0, standing=Standing.KICKED)

    assert places(table) == {2: 0, 3: 1, 1: 2}


def test_an_earlier_place_gains_more_and_the_fool_loses():
    after = rated(dict.fromkeys(range(4), Rating()), {0: 2, 1: 0, 2: 3, 3: 1}, [[0], [1], [2], [3]])

    numbers = [after[position].number for position in (1, 3, 0, 2)]
    assert numbers == sorted(set(numbers), reverse=True) and numbers[0] > 1500 > numbers[-1]


def test_a_rating_has_three_or_four_digits_and_is_provisional_for_ten_games():
    assert [Rating(mu).number for mu in (-1000, 25, 1000)] == [100, 1500, 9999]
    assert [replace(Rating(), games=n).is_provisional for n in (9, 10)] == [True, False]
