import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from durak_bot.rules import Rules
from durak_bot.store import documents
from durak_bot.store.tables import TableRow
from durak_bot.table import departures, flow, starting, timeouts
from durak_bot.table.clock import Shown
from durak_bot.table.ending import end
from durak_bot.table.kinds import Search, TournamentTable
from durak_bot.table.outcome import RatingChange
from durak_bot.table.phases import deal_of
from tests.fixtures.make import FOLDER
from tests.table.tables import LIMITS, NAMES, lobby_of

ADDED_IN_FORMAT_3 = (
    "among_strangers",
    "round",
    "offers_computer",
    "passes_ahead",
    "may_be_absent",
    "was_cut_short",
    "ratings",
)
ADDED_IN_FORMAT_4 = ("sat_at", "passes_at", "is_tallied", "absent", "excused", "was_played")
ADDED_IN_FORMAT_4 += ("left_early", "early", "keeps_places", "shuffle")


def row_of(table, **changes):
    group_id, state = table.venue and table.venue.group_id, documents.encode(table)
    row = TableRow(
        table.id,
        group_id,
        None,
        table.status,
        table.version,
        documents.FORMAT,
        state,
        None,
        None,
        False,
        0,
    )
    return row._replace(**changes)


def life_of_a_table(**fields):
    """Each state of a table whose players are slow, run out of time and leave."""
    rng, lobby = Random(1), lobby_of([*NAMES[:3], None], rules=Rules(24, transfer=True), **fields)
    yield from (lobby, end(lobby, "idle"))
    table = departures.leave(starting.deal(lobby, 0, rng), 3, 0, rng).with_player(
        2, is_tallied=True
    )
    yield end(table, "stopped")
    while table.is_open:
        table = timeouts.start_clocks(table, dict.fromkeys(range(4), Shown(1, 0)), 0)
        yield (table := timeouts.check(table, LIMITS, 61 if rng.random() < 0.1 else 31, 0, rng))
        if table.is_open:
            position = table.game.waiting_for[0]
            yield (
                table := flow.play(table, position, flow.quick_move(table, position, rng), 0, rng)
            )


@pytest.mark.parametrize("fields", [{}, {"venue": None}, {"kind": TournamentTable(7, 2, 3, 1e9)}])
def test_every_state_of_a_table_comes_back_as_it_was_stored(fields):
    for table in life_of_a_table(**fields):
        if deal := deal_of(table):
            table = replace(table, deal=replace(deal, unlogged=()))
        assert documents.decode(row_of(table)) == table
    assert table.status == "finished"


def test_a_name_that_is_missing_takes_no_default():
    table = lobby_of(NAMES[:2])
    document = json.loads(documents.encode(table))
    del document["seats"][0]["was_fool"]

    with pytest.raises(documents.UnreadableTable):
        documents.decode(row_of(table, state=json.dumps(document)))


def released(table_id):
    uri = f"{(FOLDER / 'b59b170.sqlite').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as file:
        row = TableRow(*file.execute("SELECT * FROM tables WHERE id = ?", [table_id]).fetchone())
    return documents.decode(row._replace(group_id=row.group_id if row.group_id < 0 else None))


def test_a_wait_for_a_stranger_and_a_rated_end_come_back_as_they_were_stored():
    waiting = lobby_of(NAMES[:1], venue=None, kind=Search(), offers_computer=True)
    rated = replace(end(waiting, "idle"), ratings=((0, RatingChange(1458, -42, True)),))

    assert [documents.decode(row_of(table)) for table in (waiting, rated)] == [waiting, rated]


@pytest.mark.parametrize(
    ("number", "added"), [(2, ADDED_IN_FORMAT_3 + ADDED_IN_FORMAT_4), (3, ADDED_IN_FORMAT_4)]
)
def test_every_state_of_an_older_format_is_read_as_it_was(number, added):
    for table in life_of_a_table():
        document = json.loads(documents.encode(table))
        for part in (
            document,
            document.get("outcome", {}),
            *document.get("players", ()),
            *document["seats"],
        ):
            for name in added:
                part.pop(name, None)
        old = documents.decode(row_of(table, format=number, state=json.dumps(document)))

        if not table.is_open:  # it was counted without regard to its length, or to who was away
            as_counted = replace(table.outcome, was_played=True, absent=(), excused=())
            as_counted = replace(as_counted, early=(), keeps_places=False)
            table = replace(table, outcome=as_counted)
        if table.status == "playing":
            table = table.with_player(2, left_early=False)
        for seat in table.people if table.status == "lobby" else ():
            table = table.with_seat(replace(seat, sat_at=table.active_at))
        assert old == documents.decode(row_of(replace(table, shuffle=None)))


def test_a_game_that_a_stranger_conceded_in_format_3_is_a_finished_one():
    table = departures.leave(starting.deal(lobby_of(NAMES[:2]), 0, Random(1)), 2, 0, Random(1))
    state = documents.encode(table).replace('"closure":null', '"closure":"conceded"')

    old = documents.decode(row_of(table, format=3, status="closed", state=state))

    assert "conceded" in state and (old.status, old.outcome.closure) == ("finished", None)


def test_a_finished_game_of_format_1_gets_its_outcome():
    played, forfeited = released(1), released(5)

    (fool,) = played.outcome.fools
    assert played.outcome.going_out == ((1 - fool,),) and played.venue.title == "Family"
    assert dict(played.fool_counts) == {fool: (1, 1), 1 - fool: (0, 1)}
    assert (forfeited.venue, forfeited.outcome.forfeits) == (None, (0,))


def test_a_running_game_of_format_1_keeps_its_news_and_its_turn():
    assert [str(event.move) for event in released(2).deal.events] == [
        "beat JC QS",
        "attack QD",
        "take",
    ]
    turn = released(4).players[0].turn
    assert (turn.task, turn.pauses, turn.clock.is_running) == ("defend", 1, False)
