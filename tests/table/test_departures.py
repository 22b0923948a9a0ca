from random import Random

import pytest

from durak_bot.table import departures, timeouts
from durak_bot.table.clock import Shown
from durak_bot.table.outcome import Outcome
from durak_bot.table.refusals import Cause
from durak_bot.table.seats import Standing
from tests.rules.book import play, position
from tests.table.tables import LIMITS, actor, changing, refusal, table_of

THREE = position("8H KC", "9H 6D", "QH 7C")


def leave(table, person_id):
    return departures.leave(table, person_id, 0, Random(0))


def kick(table, by, key):
    return departures.kick(table, actor(by), key, 0, Random(0))


def test_leaving_with_cards_is_a_forfeit_which_the_outcome_keeps():
    table = leave(table_of(THREE), 2)
    assert table.forfeits == (1,)

    stopped = departures.stop(departures.stop(table, actor(1)), actor(3))

    assert stopped.outcome == Outcome(
        forfeits=(1,), early=(1,), closure="stopped", was_played=False
    )


def test_leaving_with_the_last_card_on_the_table_is_no_forfeit():
    table = leave(table_of(play(position("8H", "9H 6D", "QH"), "0 attack 8H")), 1)
    assert (table.seats[0].standing, table.forfeits) == (Standing.LEFT, ())


@pytest.mark.parametrize(("person_id", "why"), [(9, Cause.NOT_SEATED), (3, Cause.ALREADY_OUT)])
def test_only_somebody_with_cards_can_leave_a_game(person_id, why):
    assert refusal(leave, table_of(position("8H", "9H", "")), person_id) == why


def test_only_a_player_who_is_away_can_be_kicked_and_that_is_a_forfeit():
    table = table_of(play(THREE, "0 attack 8H"))
    table = timeouts.start_clocks(table, {1: Shown(table.players[1].turn.id, 0)}, 0)
    half_gone = timeouts.check(table, LIMITS, 59, 59, Random(0))

    assert refusal(kick, half_gone, 1, 1) == refusal(kick, table, 1, 2) == Cause.KICK_ONLY_AWAY
    kicked = kick(changing(table, 1, standing=Standing.AWAY), 1, 1)
    assert (kicked.seats[1].standing, kicked.forfeits) == (Standing.KICKED, (1,))


def test_partners_cannot_stop_a_game_between_them():
    table = table_of(position("8H", "9H", "QH", "KH", teams=True))
    voted = departures.stop(departures.stop(table, actor(1)), actor(3))

    assert voted.is_open and not departures.stop(voted, actor(2)).is_open


def test_stopping_takes_two_players_and_a_vote_can_be_withdrawn():
    voted = departures.stop(departures.stop(table_of(THREE), actor(1, True)), actor(1, True))
    assert voted.is_open

    assert not departures.stop(voted, actor(2)).is_open
    assert departures.stop(departures.keep_playing(voted), actor(2)).is_open


def test_of_the_others_only_an_admin_who_never_played_can_stop_a_game():
    table = leave(table_of(THREE), 1)

    assert refusal(departures.stop, table, actor(9)) == Cause.PLAYERS_STOP
    assert refusal(departures.stop, table, actor(1, is_admin=True)) == Cause.PLAYERS_STOP
    assert not departures.stop(table, actor(9, is_admin=True)).is_open
