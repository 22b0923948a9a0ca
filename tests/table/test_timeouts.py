from random import Random

import pytest

from durak_bot.table import timeouts
from durak_bot.table.clock import Shown
from durak_bot.table.seats import Standing
from tests.rules.book import play, position
from tests.table.tables import LIMITS, table_of

START = position("6S KD 8H 8D", "9H 7C QC", "AH AD")


def shown(table, at=0.0):
    """The table once everybody has been shown their turn."""
    reports = {
        seat.key: Shown(turn.id, at) for seat in table.seats if (turn := table.turn_of(seat))
    }
    return timeouts.start_clocks(table, reports, at)


def at(table, now):
    return timeouts.check(table, LIMITS, now, now, Random(0))


def made(table):
    return [f"{seat} {move}" for seat, move, _ in table.deal.unlogged]


@pytest.mark.parametrize(
    ("moves", "seconds", "forced"),
    [
        ([], 60, "0 attack 8H"),
        (["0 attack 8H"], 60, "1 take"),
        (["0 attack 8H", "1 beat 8H 9H"], 20, "0 pass"),
    ],
)
def test_when_time_is_up_the_mildest_move_is_made(moves, seconds, forced):
    table = shown(table_of(play(START, *moves)))

    assert made(at(table, seconds - 0.1)) == []
    assert made(at(table, seconds)) == [forced]


def test_a_turn_that_was_never_shown_never_runs_out():
    table = timeouts.start_clocks(table_of(START), {}, 1000)
    assert made(at(table, 5000)) == []


def test_word_of_an_earlier_turn_starts_no_clock():
    table = table_of(START, version=7)
    assert timeouts.has_standing_clock(timeouts.start_clocks(table, {0: Shown(7, 0)}, 0))


def test_a_start_that_is_reported_for_the_future_counts_from_now():
    table = table_of(START)
    table = timeouts.start_clocks(table, {0: Shown(table.players[0].turn.id, 900)}, 10)
    assert table.players[0].turn.clock.used(40) == 30


def test_time_counts_only_as_far_as_the_players_have_been_heard():
    table = timeouts.check(shown(table_of(START)), LIMITS, 59, 600, Random(0))
    assert made(table) == []


def test_a_game_with_one_person_has_no_clock():
    assert made(at(shown(table_of(position("8H", "9H"), ["Mum", None])), 10**6)) == []


def test_half_time_makes_a_lead_slow_once_and_a_throw_in_never():
    leading = at(at(shown(table_of(START)), 30), 45).players[0]
    throwing = at(shown(table_of(play(START, "0 attack 8H", "1 take"))), 15).players[0]

    assert (leading.is_slow, leading.slow_turns) == (True, 1)
    assert (throwing.is_slow, throwing.slow_turns) == (False, 0)


def test_a_second_missed_turn_in_a_row_gives_the_seat_to_the_computer():
    first = at(shown(table_of(START)), 60)
    second = at(shown(table_of(START).with_player(0, missed_turns=1)), 60)

    assert first.seats[0].standing == Standing.SEATED
    assert second.seats[0].standing == Standing.AWAY


def test_a_clock_can_be_paused_only_so_often_in_one_turn():
    table = table_of(START)
    for _ in range(timeouts.PAUSES_PER_TURN):
        table = timeouts.pause(shown(table), 0, 5)
        assert timeouts.has_standing_clock(table)

    assert not timeouts.has_standing_clock(timeouts.pause(shown(table), 0, 5))


def test_a_clock_is_looked_at_at_half_time_and_at_the_end():
    table = shown(table_of(START), at=100)

    assert timeouts.next_look(table.players[0].turn, LIMITS) == 130
    assert timeouts.next_look(at(table, 130).players[0].turn, LIMITS) == 160
