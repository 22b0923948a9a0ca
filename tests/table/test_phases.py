from dataclasses import replace

from durak_bot.table.ending import end
from durak_bot.table.phases import STOP_VOTE_BOUTS
from durak_bot.table.seats import Involvement, Standing
from tests.rules.book import position
from tests.table.tables import changing, lobby_of, table_of


def test_the_host_is_the_next_person_round_the_table_who_is_attending():
    table = lobby_of(["Mum", "Dad", None, "Ira", "Oleg"], host_key=1)
    assert table.host.person.name == "Dad"

    table = changing(changing(table, 1, standing=Standing.LEFT), 3, standing=Standing.AWAY)
    assert table.host.person.name == "Oleg"
    assert changing(table, 4, standing=Standing.INVITED).host.person.name == "Mum"


def test_a_vote_to_stop_lapses_after_a_few_bouts_or_when_the_voter_leaves():
    table = table_of(position("8H", "9H", "10H"))
    table = table.with_player(0, stop_vote_bout=1).with_player(1, stop_vote_bout=1)
    table = changing(table, 1, standing=Standing.LEFT)
    assert [table.wants_stop(seat) for seat in table.seats] == [True, False, False]

    later = replace(table.deal, game=replace(table.game, bout=1 + STOP_VOTE_BOUTS))
    assert not replace(table, deal=later).wants_stop(table.seats[0])


def test_a_seat_is_live_only_until_its_person_is_out_or_gone():
    table = table_of(position("8H", "9H", "10H", ""))
    table = changing(changing(table, 1, standing=Standing.AWAY), 2, standing=Standing.KICKED)
    assert list(table.involvements().values()) == ["live", "live", "past", "watching"]

    assert set(end(table, "stopped").involvements().values()) == {Involvement.PAST}
