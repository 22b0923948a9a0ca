import asyncio
import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import Engine, event

from durak_bot.store import Database, StoreUnavailable, people
from durak_bot.store.pool import driver_of
from durak_bot.table.seats import Person


@pytest.fixture
async def database(sqlite_url):
    async with Database.open(sqlite_url) as database:
        yield database


def on_disk(database):
    with closing(sqlite3.connect(database.url.database)) as beside:
        return {person_id for (person_id,) in beside.execute("SELECT id FROM people")}


async def store(database, person_id, then=None):
    async with database.write() as connection:
        await people.save(connection, Person(person_id, "Mum"))
        if then:
            await then(connection)
    assert person_id in on_disk(database)


async def test_writes_that_wait_together_share_a_commit_and_each_returns_only_after_it(database):
    sent = []
    async with database.write() as connection:
        await driver_of(connection).set_trace_callback(sent.append)
    sent.clear()
    await asyncio.gather(*(store(database, number) for number in range(50)))
    assert sent.count("COMMIT") == 1


@pytest.mark.parametrize("error", [KeyError, asyncio.CancelledError])
@pytest.mark.parametrize("failing", [0, 1, 2])
async def test_a_write_that_fails_takes_no_other_with_it(database, failing, error):
    async def fail(_connection):
        raise error

    writes = [store(database, n, fail if n == failing else None) for n in range(3)]
    results = await asyncio.gather(*writes, return_exceptions=True)

    assert [type(result) for result in results if result] == [error]
    assert on_disk(database) == {0, 1, 2} - {failing}


async def test_if_sqlite_undoes_the_whole_transaction_no_write_in_it_seems_to_stand(database):
    async def fill_the_disk(connection):
        await connection.exec_driver_sql("ROLLBACK")
        raise sqlite3.OperationalError("database or disk is full")

    writes = store(database, 0), store(database, 1, fill_the_disk), store(database, 2)
    results = await asyncio.gather(*writes, return_exceptions=True)

    assert [type(result) for result in results] == [StoreUnavailable] * 2 + [type(None)]
    assert on_disk(database) == {2}


async def test_a_queue_of_writes_waits_for_a_locked_file_only_once(database):
    begins = []
    with closing(sqlite3.connect(database.url.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        event.listen(Engine, "engine_connect", note := lambda _: begins.append(1))
        writes = (store(database, number) for number in range(20))
        results = await asyncio.gather(*writes, return_exceptions=True)
        event.remove(Engine, "engine_connect", note)

    assert ({type(result) for result in results}, len(begins)) == ({StoreUnavailable}, 1)
    await store(database, 1)
