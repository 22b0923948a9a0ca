"""PostgreSQL as providers hand it out, and an SQLite that is too old."""

import asyncio
import os
import sqlite3
import subprocess
import tempfile
from contextlib import asynccontextmanager
from pathlib import Path

import asyncpg
import pytest
from sqlalchemy import make_url

from durak_bot.errors import HostError
from durak_bot.sandbox import Limits, Sandbox
from durak_bot.store import Database
from simulation.harness import free_port
from simulation.relay import Relay
from tests.e2e.world import World, eventually
from tests.programs import serving


async def administer(url, statements):
    connection = await asyncpg.connect(url)
    await connection.execute(statements)
    await connection.close()


@asynccontextmanager
async def playing(tg, url):
    world = World(tg, url)
    try:
        await world.start()
        _, people = await world.game(2)
        await world.step(people)
        assert await world.move_log()
        yield world
    finally:
        await world.stop()


@pytest.fixture
def refusal(command, tg):
    async def of_check_and_start(url):
        checked = await command("check", bot_token=tg.token, bot_api_url=tg.url, database_url=url)
        with pytest.raises(HostError) as caught:
            await World(tg, url).start()
        assert checked.code == 1 and str(caught.value) in checked.out
        return str(caught.value)

    return of_check_and_start


@asynccontextmanager
async def pgbouncer(server_url, mode):
    server, port = make_url(server_url), free_port()
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as config:
        Path(config.name).chmod(0o644)
        target = f"host={server.host} port={server.port} user={server.username}"
        config.write(
            f"[databases]\n* = {target}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
            f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = {mode}\n"
        )
        config.flush()
        user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        async with serving(port, "pgbouncer", config.name, user=user, stderr=subprocess.DEVNULL):
            yield server.set(port=port).render_as_string(hide_password=False)


async def test_a_pooler_in_session_mode_will_do(tg, postgres_url):
    async with pgbouncer(postgres_url, "session") as url, playing(tg, url):
        assert tg.counts.of(status=400) == 0


async def test_a_pooler_in_transaction_mode_is_named(postgres_url, refusal):
    async with pgbouncer(postgres_url, "transaction") as url:
        assert "pooler in transaction mode" in await refusal(f"{url}?pgbouncer=true")


async def test_two_bots_can_have_a_schema_each(tg, postgres_url, refusal):
    assert "has no schema Games" in await refusal(f"{postgres_url}?schema=Games")
    await administer(postgres_url, 'CREATE SCHEMA "Games"')
    async with (
        Sandbox(limits=Limits.none(), token="42:another") as other,
        playing(tg, f"{postgres_url}?schema=public&connection_limit=5&pool_timeout=0"),
        playing(other, f"{postgres_url}?schema=Games") as second,
    ):
        assert second.bot.election.sender


@pytest.fixture
async def small_plan(postgres_url):
    """Makes the URL of a user who may have so many connections."""
    url = make_url(postgres_url)

    async def allowing(connections):
        await administer(
            postgres_url,
            f"CREATE ROLE {url.database} LOGIN CONNECTION LIMIT {connections}; "
            f"GRANT ALL ON SCHEMA public TO {url.database}",
        )
        return url.set(username=url.database).render_as_string()

    yield allowing
    await administer(postgres_url, f"DROP OWNED BY {url.database}; DROP ROLE {url.database}")


async def test_the_bot_keeps_within_a_plans_connections(tg, small_plan, caplog):
    async with playing(tg, await small_plan(5)) as world:
        await asyncio.gather(*(world.table() for _ in range(30)))
    assert "too many connections" not in caplog.text


async def test_a_plan_that_is_too_small_is_named(small_plan, refusal):
    assert "allows this user 2 connections" in await refusal(await small_plan(2))


async def test_an_sqlite_that_is_too_old_is_named(sqlite_url, refusal, monkeypatch, folder):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    assert "needs 3.35 or later" in await refusal(sqlite_url)
    assert list(folder.iterdir()) == []


async def test_the_start_waits_for_a_database_that_is_starting_too(tg, postgres_url, caplog):
    async def has_warned():
        return "Trying again for 60 seconds" in caplog.text

    port = free_port()
    world = World(tg, make_url(postgres_url).set(port=port).render_as_string())
    starting = asyncio.create_task(world.start())
    await eventually(has_warned)
    async with Relay(postgres_url, port):
        await starting
        mum = tg.add_user("Mum")
        assert "Durak" in (await world.say(mum, mum.chat, "/start")).text
        await world.stop()


async def test_the_start_gives_up_in_the_end_and_does_not_show_the_password(tg, caplog):
    world = World(tg, f"postgres://me:p@sesame@127.0.0.1:{free_port()}/durak")
    world.tuning.start_patience = 0.5
    with pytest.raises(HostError, match=r"DATABASE_URL.*the server is running") as caught:
        await world.start()
    assert "sesame" not in str(caught.value) + caplog.text


async def test_a_database_that_does_not_exist_is_not_waited_for(postgres_url):
    with pytest.raises(HostError, match="does not exist") as caught:
        async with Database.open(f"{postgres_url}_missing"):
            pass
    assert type(caught.value) is HostError
