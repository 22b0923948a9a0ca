from dataclasses import replace

from durak_bot.service.table import STOP_VOTE_BOUTS
from durak_bot.store.tables import Tie
from durak_bot.tableview import Standing, Status
from tests.chat.screens.scenes import lobby_of, table_of
from tests.rules.book import position


def test_the_host_is_the_next_person_round_the_table_who_is_attending():
    table = lobby_of(["Mum", "Dad", None, "Ira", "Oleg"], host_key=1)
    mum, dad, _, ira, oleg = table.seats
    assert table.host is dad

    dad.standing, ira.standing = Standing.LEFT, Standing.AWAY
    assert table.host is oleg
    oleg.standing = Standing.INVITED
    assert table.host is mum


def test_a_vote_to_stop_lapses_after_a_few_bouts_or_when_the_voter_leaves():
    table = table_of(position("8H", "9H", "10H"))
    mum, dad, ira = table.seats
    mum.stop_vote_bout = dad.stop_vote_bout = table.game.bout
    dad.standing = Standing.LEFT
    assert [table.wants_stop(seat) for seat in (mum, dad, ira)] == [True, False, False]

    table.game = replace(table.game, bout=table.game.bout + STOP_VOTE_BOUTS)
    assert not table.wants_stop(mum)


def test_a_seat_is_live_only_until_its_person_is_out_or_gone():
    table = table_of(position("8H", "9H", "10H", ""))
    table.seats[1].standing, table.seats[2].standing = Standing.AWAY, Standing.KICKED
    table.seats[3].out_in_bout = 1
    assert list(table.ties().values()) == [Tie.LIVE, Tie.LIVE, Tie.PAST, Tie.WATCHING]

    table.status = Status.FINISHED
    assert set(table.ties().values()) == {Tie.PAST}
