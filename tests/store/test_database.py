import asyncio

import pytest

from durak_bot.store import (
    Database,
    chats,
    erasure,
    inbox,
    outbox,
    people,
    screens,
    tables,
    tallies,
)
from durak_bot.store.pool import driver_of
from durak_bot.store.signals import Channel, Listener
from durak_bot.store.tables import LoggedMove, TableRow
from durak_bot.table.seats import Involvement, Person

LOBBY = TableRow(0, -1, None, "lobby", 0, 1, "{}", None, None, False, 0.0)
# Neither fits 32 bits, nor a float.
PERSON, CHAT = 2**62 + 1, -(2**62) - 1


async def test_telegrams_ids_keep_all_64_bits(database):
    row = LOBBY._replace(group_id=CHAT, topic_id=PERSON)
    async with database.write() as connection:
        table_id = await tables.create(connection, row)
        move = LoggedMove(table_id, 1, 0, "take", PERSON)
        screen = screens.ScreenRow(table_id, "board", CHAT, PERSON)
        await tables.index_seats(connection, table_id, {PERSON: Involvement.LIVE})
        await tables.log_moves(connection, [move])
        await screens.save(connection, [screen])
        await people.save(connection, Person(PERSON, "Mum"))
        await chats.save(connection, chats.Chat(CHAT, moved_to=CHAT - 1))
        await tallies.lock(connection, CHAT, PERSON, False)
        await inbox.add(connection, [inbox.Arrival(PERSON, CHAT, "{}", 0)])
        await outbox.add(connection, CHAT, "{}", 0)

    async with database.read() as connection:
        assert await tables.find(connection, table_id) == row._replace(id=table_id)
        assert await tables.open_of_person(connection, PERSON) == [(table_id, CHAT, True)]
        assert await tables.move_log(connection, table_id) == [move]
        assert await screens.of_table(connection, table_id) == {"board": screen}
        assert list(await people.find(connection, [PERSON])) == [PERSON]
        assert (await chats.find(connection, CHAT)).moved_to == CHAT - 1
        [(_, tally)] = await tallies.worst_in_chat(connection, CHAT, False, 10)
        assert (tally.chat_id, tally.person_id) == (CHAT, PERSON)
        assert await inbox.pending(connection, 1) == [(PERSON, CHAT, "{}", 0, None)]
        assert [row.chat_id for row in await outbox.waiting(connection)] == [CHAT]


async def test_contended_writes_are_all_stored(database):
    async with database.write() as connection:
        table_id = await tables.create(connection, LOBBY)

    async def move():
        async with database.write() as connection:
            row = await tables.find(connection, table_id, lock=True)
            await tables.save(connection, row._replace(version=row.version + 1), row)

    async def count_game():
        async with database.write() as connection:
            tally = await tallies.lock(connection, CHAT, PERSON, False)
            tally.games += 1
            await tallies.save(connection, [tally])

    await asyncio.gather(*(write() for _ in range(40) for write in (move, count_game)))

    async with database.read() as connection:
        assert (await tables.find(connection, table_id)).version == 40
        assert [t.games for t in await tallies.of_person(connection, CHAT, PERSON)] == [40]


async def test_a_write_is_unseen_until_it_commits_and_undone_if_it_fails(database):
    with pytest.raises(Exception, match=r"(?i)foreign key constraint"):
        async with database.write() as connection:
            table_id = await tables.create(connection, LOBBY)
            async with database.read() as beside:
                assert await tables.find(beside, table_id) is None
            await tables.index_seats(connection, table_id + 1, {PERSON: Involvement.LIVE})

    async with database.read() as connection:
        assert await tables.find(connection, table_id) is None


async def test_sqlite_commits_reach_the_disk(sqlite_url):
    async with Database.open(sqlite_url) as database, database.write() as connection:
        assert (await connection.exec_driver_sql("PRAGMA journal_mode")).scalar() == "wal"
        assert (await connection.exec_driver_sql("PRAGMA synchronous")).scalar() == 2  # FULL


# Queries that run in play, on tables that grow with every game.
FREQUENT = {
    "tables_by_group": lambda c: tables.open_in_group(c, CHAT),
    "seats_by_person": lambda c: tables.open_of_person(c, PERSON),
    "tables_by_clock_due_at": lambda c: tables.next_due(c, "clock_due_at", 10),
    "tables_by_computer_due_at": lambda c: tables.next_due(c, "computer_due_at", 10),
    "tables_by_settled": tables.count_open,
    "inbox_by_status": inbox.oldest_pending,
    "tallies_by_person": lambda c: erasure.erase(c, PERSON),
    "SEARCH tallies": lambda c: tallies.worst_in_chat(c, CHAT, False, 10),
    "SEARCH moves": lambda c: tables.move_log(c, 1),
    "SEARCH screens": lambda c: screens.of_table(c, 1),
}


async def test_frequent_queries_use_their_indexes(sqlite_url):
    sent = []
    async with Database.open(sqlite_url) as database, database.write() as connection:
        await driver_of(connection).set_trace_callback(sent.append)
        for expected, query in FREQUENT.items():
            sent.clear()
            await query(connection)
            steps = ""
            for statement in sent.copy():
                plan = await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}")
                steps += "; ".join(step.detail for step in plan)
            assert expected in steps and "SCAN" not in steps, steps


async def test_a_table_is_saved_with_its_moves(database):
    async with database.write() as connection:
        row = LOBBY._replace(id=await tables.create(connection, LOBBY))
        log = [LoggedMove(row.id, 1, 0, "take", PERSON), LoggedMove(row.id, 2, 1, "pass", None)]
        await tables.save(connection, row._replace(version=1), row, log)
    async with database.read() as connection:
        assert await tables.find(connection, row.id) == row._replace(version=1)
        assert await tables.move_log(connection, row.id) == log


@pytest.mark.postgres_only
async def test_words_are_heard_as_they_were_said_and_only_after_a_commit(database):
    words, heard = ["it's", "\\'; COMMIT; --", '["\\ud83d"]', "👍"], asyncio.Queue()
    async with Listener.connect(database.url) as listener:
        await listener.listen(Channel.NOTICES, heard.put_nowait)
        with pytest.raises(KeyError):
            async with database.write() as connection:
                database.announce(connection, Channel.NOTICES, ["undone"])
                raise KeyError
        async with database.write() as connection:
            database.announce(connection, Channel.NOTICES, words)
        assert [await heard.get() for _ in words] == words
