import sqlite3
from contextlib import closing

import pytest
from sqlalchemy import select

from durak_bot.store import Database, outbox
from durak_bot.store.schema import metadata
from durak_bot.store.tools import copy
from simulation.players import has_button


async def rows(url):
    async with Database.open(url) as database, database.read() as connection:
        return {
            name: set(await connection.execute(select(table)))
            for name, table in metadata.tables.items()
        }


async def post(url, *payloads):
    async with Database.open(url) as database, database.write() as connection:
        return [await outbox.add(connection, 1, payload, 0) for payload in payloads]


@pytest.mark.parametrize("token", ["", "your-token-here"])
async def test_migrate_needs_no_token(command, empty_database_url, token):
    outcome = await command("migrate", database_url=empty_database_url, bot_token=token)
    assert (outcome.code, outcome.err) == (0, "")
    assert "is up to date" in (await command("check", database_url=empty_database_url)).out


@pytest.mark.sqlite_only
async def test_a_running_game_moves_to_postgres_and_plays_on(
    postgres_url, world, command, monkeypatch
):
    monkeypatch.setattr(copy, "BATCH", 3)
    group, people = await world.game(2, "24")
    for _ in range(5):
        await world.step(people)
    move = ("migrate", "--from", world.database_url)
    assert "Stop it first" in (await command(*move, database_url=postgres_url)).refusal
    await world.stop()
    before = await rows(world.database_url)

    outcome = await command(*move, database_url=postgres_url)

    assert f"Copied {sum(map(len, before.values()))} rows" in outcome.out
    assert await rows(postgres_url) == await rows(world.database_url) == before
    world.database_url = postgres_url
    await world.start()
    await world.play_out(people)
    assert (await world.table()).game == await world.replayed()
    assert has_button(group.last, "Rematch")
    await world.seat(group, people)
    assert len((await world.table(2)).seats) == 2


async def test_the_id_of_a_deleted_row_is_not_given_out_again(command, sqlite_url, postgres_url):
    letters = await post(sqlite_url, "one", "two")
    async with Database.open(sqlite_url) as database, database.write() as connection:
        await outbox.remove(connection, [letter.id for letter in letters])

    await command("migrate", "--from", sqlite_url, database_url=postgres_url)

    assert (await post(postgres_url, "three"))[0].id == 3


async def test_a_target_with_data_is_refused(command, sqlite_url, postgres_url):
    await post(sqlite_url, "one", "two")
    await post(postgres_url, "already here")
    before = await rows(postgres_url)

    outcome = await command("migrate", "--from", sqlite_url, database_url=postgres_url)

    assert "is not empty" in outcome.refusal
    assert await rows(postgres_url) == before


async def test_a_copy_that_fails_midway_copies_nothing(
    command, sqlite_url, postgres_url, monkeypatch
):
    monkeypatch.setattr(copy, "BATCH", 1)
    await post(sqlite_url, "fine", "PostgreSQL cannot store \0")

    outcome = await command("migrate", "--from", sqlite_url, database_url=postgres_url)

    assert "nothing was copied" in outcome.refusal
    assert not any((await rows(postgres_url)).values())


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("missing.db", "postgres://127.0.0.1:9/durak", "There is no database"),
        ("recipes.db", "postgres://127.0.0.1:9/durak", "not this bot's database"),
        ("mysql://127.0.0.1:9/durak", "postgres://127.0.0.1:9/durak", "--from must name"),
        ("postgres://127.0.0.1:9/durak", "durak.db", "from SQLite to PostgreSQL"),
        ("recipes.db", "durak.db", "from SQLite to PostgreSQL"),
    ],
)
async def test_a_wrong_source_or_direction_makes_no_file(command, folder, source, target, cause):
    with closing(sqlite3.connect(folder / "recipes.db")) as other:
        other.execute("CREATE TABLE recipes (name)")

    assert cause in (await command("migrate", "--from", source, database_url=target)).refusal
    assert [path.name for path in folder.iterdir()] == ["recipes.db"]
