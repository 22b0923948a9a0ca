import asyncio
import sqlite3
import stat
from contextlib import closing

import asyncpg
import pytest
from sqlalchemy import select

from durak_bot.store import Database, migrate
from durak_bot.store.postgres import postgres_engine
from durak_bot.store.schema import metadata
from durak_bot.store.urls import parse_database_url
from tests.e2e.world import eventually

pytestmark = pytest.mark.postgres_only


def execute(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


async def rows(url):
    async with Database.open(str(url)) as database, database.read() as connection:
        return {t.name: set(await connection.execute(select(t))) for t in metadata.sorted_tables}


async def test_a_running_game_is_saved_and_restored_on_either_database(world, command, folder):
    url = world.database_url
    _, people = await world.game(2, "24")
    await world.step(people)
    game = (await world.table()).game
    assert (await command("backup", "saved", database_url=url)).code == 0
    assert stat.S_IMODE((folder / "saved").stat().st_mode) == 0o600
    await world.step(people)
    assert "Stop it first" in (await command("restore", "saved", database_url=url)).refusal
    await world.stop()
    replaced = await rows(url)

    assert "durak.db.replaced-1" in (await command("restore", "saved", database_url=url)).out
    assert (await command("restore", "saved")).code == 0

    assert await rows(url) == await rows(folder / "durak.db") != replaced
    assert await rows(folder / "durak.db.replaced-1") == replaced
    await world.start()
    assert (await world.table()).game == game


async def test_a_backup_is_of_one_moment(command, folder, database_url):
    writer = await asyncpg.connect(database_url)
    async with writer.transaction():
        await writer.execute("LOCK bans; INSERT INTO bans VALUES (1)")
        saving = asyncio.create_task(command("backup", "saved", database_url=database_url))
        waiting = "SELECT count(*) FROM pg_locks WHERE NOT granted AND relation = 'bans'::regclass"
        await eventually(lambda: writer.fetchval(waiting))
    await writer.close()

    assert (await saving).code == 0
    assert execute(folder / "saved", "SELECT * FROM bans") == []


async def test_a_backup_before_an_upgrade_keeps_the_old_schema(command, folder, postgres_url):
    assert "No bot has run" in (await command("backup", "old", database_url=postgres_url)).refusal
    engine = postgres_engine(parse_database_url(postgres_url))
    async with engine.begin() as connection:
        await connection.run_sync(migrate.upgrade_to, "0005")
        await connection.exec_driver_sql("INSERT INTO bans VALUES (7)")
        await connection.exec_driver_sql("SELECT setval('outbox_id_seq', 40)")
    await engine.dispose()

    assert (await command("backup", "old", database_url=postgres_url)).code == 0

    assert execute(folder / "old", "SELECT * FROM alembic_version") == [("0005",)]
    assert ("outbox", 40) in execute(folder / "old", "SELECT * FROM sqlite_sequence")
    assert (await command("restore", "old", database_url=postgres_url)).code == 0
    assert (await rows(postgres_url))["bans"] == {(7,)}


async def test_a_new_server_takes_a_backup_whole_or_not_at_all(command, folder, postgres_url):
    await command("migrate")
    execute(folder / "durak.db", "INSERT INTO bans VALUES (7)")
    await command("backup", "saved")
    restored = await command("restore", "saved", database_url=postgres_url)
    assert restored == (0, "Restored saved.\n", "")

    execute(folder / "saved", "UPDATE bans SET id = 'seven'")
    assert "refused" in (await command("restore", "saved", database_url=postgres_url)).refusal
    assert (await rows(postgres_url))["bans"] == {(7,)}
