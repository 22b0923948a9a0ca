from random import Random
from statistics import fmean, quantiles

import pytest

from durak_bot.table import flow, passing
from durak_bot.table.clock import Pace
from durak_bot.table.seats import Standing
from tests.rules.book import position
from tests.table.tables import LIMITS, changing, moved, table_of

NO_MATCH = position("6H 10D", "7H 9H")


def all_beaten(table):
    return moved(table, "0 attack 6H", "1 beat 6H 7H")


def waits(pause):
    table, rng = all_beaten(table_of(NO_MATCH, auto_pass=True)), Random(1)
    return [passing.next_at(passing.schedule(table, pause, LIMITS, 0, rng)) for _ in range(1000)]


def test_an_automatic_pass_takes_as_long_as_a_persons_might():
    low, middle, high = quantiles(usual := waits(1.5), n=4)

    assert 1.5 < low < 2.5 < middle < 3.5 < high < 5.5
    assert min(usual) >= 1 and 12 < max(usual) <= LIMITS.throw_in
    assert waits(0.15)[:10] == pytest.approx([wait / 10 for wait in usual[:10]])


def test_its_time_stands_once_it_is_drawn():
    table = passing.schedule(
        all_beaten(table_of(NO_MATCH, auto_pass=True)), 1.5, LIMITS, 0, Random(1)
    )

    assert passing.schedule(flow.advance(table, 1, Random(2)), 1.5, LIMITS, 1, Random(2)) == table
    assert passing.make_next(table, 9, Random(1)).game.bout == 2


def test_a_stand_in_takes_its_usual_pause_with_or_without_a_match():
    table = all_beaten(changing(table_of(NO_MATCH), 0, standing=Standing.AWAY))

    assert flow.waiting_computer(table) == 0


@pytest.mark.parametrize("fields", [{"pace": Pace.DAY}, {"names": ("Mum", None)}])
def test_it_is_at_once_in_a_slow_game_and_against_the_computer(fields):
    assert all_beaten(table_of(NO_MATCH, auto_pass=True, **fields)).game.bout == 2


def test_passes_in_a_row_are_made_together_and_take_the_time_of_each():
    game, names = position("6H 10D", "7H 9H", "QC KC"), ("Mum", "Dad", "Ira")
    table, rng = all_beaten(table_of(game, names=names, auto_pass=True)), Random(1)
    drawn = [passing.schedule(table, 1.5, LIMITS, 0, rng) for _ in range(300)]
    assert fmean(map(passing.next_at, drawn)) == pytest.approx(2 * fmean(waits(1.5)), rel=0.1)
    assert passing.make_next(drawn[0], 99, rng).game.bout == 2
