"""The process dies, the disk fills, the database locks, or the bot's own code fails."""

import asyncio
import resource
import signal
import sqlite3
import sys
from contextlib import closing, suppress
from unittest.mock import patch

import aiohttp
import pytest
from sqlalchemy import select, text

from durak_bot.errors import HostError
from durak_bot.sandbox import Fault
from durak_bot.service import scheduling
from durak_bot.store import inbox, presentations, schema, tables
from simulation.harness import NO_LIMITS, BotProcess, free_port
from simulation.players import hand, has_button, is_asked
from tests.e2e.statements import before_each_statement, failing
from tests.e2e.steps import DAD, EDITS, MUM, SENDS, arrange, at_table, played, put, shows
from tests.e2e.world import eventually


@pytest.fixture
async def handed_over(world, tmp_path):
    """A game that a process of its own has taken over: (process, mum, dad)."""
    _, mum, dad = await at_table(world, MUM, DAD)
    await world.stop()
    settings = {"database_url": world.database_url, "turn_seconds": 3600, **NO_LIMITS}
    async with BotProcess(world.tg, tmp_path, **settings) as process:
        yield process, mum, dad


@pytest.mark.postgres_too
async def test_an_answered_tap_outlives_kill_9(world, handed_over):
    process, mum, dad = handed_over
    rule = world.tg.faults.add(Fault.hang(), method=SENDS + EDITS, times=None)

    assert (await mum.tap(hand(mum), "6♥️")).text == ""
    await process.kill()
    rule.lift()
    await world.start()
    await world.quiet()

    assert await played(world) == ["0 attack 6H"]
    assert is_asked(dad) and not is_asked(mum)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])
async def test_a_signal_ends_the_bot_cleanly_while_every_call_hangs(world, handed_over, number):
    process, mum, dad = handed_over
    calls = (*SENDS, *EDITS, "answerCallbackQuery")
    rule = world.tg.faults.add(Fault.hang(), method=calls, times=None)
    mum.tap(hand(mum), "6♥️")
    await world.tg.until(lambda: rule.hits >= 3)

    assert await process.stop(number) == 0

    assert "Traceback" not in process.log and "ERROR" not in process.log
    rule.lift()
    await world.start()
    await shows(dad, "Beat it")


@pytest.mark.postgres_too
async def test_a_signal_ends_a_process_whose_event_loop_hangs():
    script = (
        "import os, signal, threading\n"
        "from durak_bot.host import process\n"
        "process.EXIT_SECONDS = 0.1\n"
        "async def hang():\n"
        "    os.kill(os.getpid(), signal.SIGTERM)\n"
        "    threading.Event().wait(60)\n"
        "    os._exit(1)\n"
        "process.run_until_signalled(hang)\n"
    )
    process = await asyncio.create_subprocess_exec(sys.executable, "-c", script)

    assert await process.wait() == 0


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_full_disk_asks_the_player_to_try_again_and_corrupts_nothing(
    world, handed_over, tmp_path
):
    process, mum, dad = handed_over
    # Until intake has caught up, an update may be one that the run before has stored.
    other = world.tg.add_user("Ira")
    other.say(other.chat, "/help")
    await other.chat.until(lambda: other.chat.bot_messages)
    await mum.tap(hand(mum), "6♥️")
    await shows(dad, "Beat it")

    _, most = resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE, (1, most))
    assert "try again" in (await dad.tap(hand(dad), "7♥️")).text
    resource.prlimit(process.process.pid, resource.RLIMIT_FSIZE, (most, most))
    assert (await dad.tap(hand(dad), "9♥️")).text == ""

    await process.kill()
    with closing(sqlite3.connect(tmp_path / "durak.db")) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    await world.start()
    assert await played(world) == ["0 attack 6H", "1 beat 6H 9H"]


@pytest.mark.parametrize(
    ("locked", "told"),
    [("before the tap is stored", "try again"), ("before it is handled", "I can't tell yet")],
)
async def test_a_tap_on_a_locked_database_is_answered_and_not_played(world, tmp_path, locked, told):
    world.tuning.store_patience = 0
    world.expects_errors = True
    _, mum, _ = await at_table(world, MUM, DAD)
    await world.bot.election.sender.log.flush()
    database, statements = world.bot.service.database, []

    def lock_once_stored(write=database.write):
        is_stored = any(statement.startswith("INSERT INTO inbox") for statement in statements)
        if is_stored and not (database.is_writing or other.in_transaction):
            other.execute("BEGIN IMMEDIATE")
        return write()

    with (
        closing(sqlite3.connect(tmp_path / "durak.db")) as other,
        before_each_statement(lambda statement, _: statements.append(statement)),
        patch.object(database, "write", lock_once_stored),
    ):
        if locked == "before the tap is stored":
            other.execute("BEGIN IMMEDIATE")
        assert told in (await mum.tap(hand(mum), "6♥️")).text
    await put(world, mum, "8♥️")

    assert await played(world) == ["0 attack 8H"]


async def test_a_second_process_on_one_sqlite_file_refuses_to_start(world, tmp_path):
    async with BotProcess(world.tg, tmp_path, database_url=world.database_url) as second:
        assert await second.process.wait() == 1

    assert "Another durak-bot is using" in second.log
    assert world.tg.counts.of("getMe") == 1


@pytest.mark.postgres_too
async def test_an_older_bot_refuses_a_newer_schema(world):
    async with world.bot.service.database.write() as connection:
        await connection.execute(text("UPDATE alembic_version SET version_num = 'future'"))

    with pytest.raises(HostError, match="written by a newer durak-bot"):
        await world.restart()


@pytest.mark.postgres_too
async def test_an_update_that_was_fetched_but_not_handled_is_handled_after_a_restart(world):
    _, mum, _ = await at_table(world, MUM, DAD)
    await world.stop()

    tap = mum.tap(hand(mum), "6♥️")
    await world.fetch_and_die()
    assert world.tg.pending_updates == []
    await world.start()

    assert (await tap).text == ""
    assert await played(world) == ["0 attack 6H"]


@pytest.mark.postgres_too
async def test_a_handler_that_fails_twice_after_making_its_move_makes_it_once(world):
    _, mum, _ = await at_table(world, MUM, DAD)

    with failing("INSERT INTO moves", lambda _: len(failed) < 2) as failed:
        assert await put(world, mum, "6♥️") == ""

    assert len(failed) == 2
    assert await played(world) == ["0 attack 6H"]


@pytest.mark.postgres_too
async def test_an_update_whose_handler_fails_three_times_is_set_aside(world):
    world.expects_errors = True
    _, mum, _ = await at_table(world, MUM, DAD)

    def is_poison(row):
        return "attack 6H" in (row.get("moves") or [row["move"]])  # PostgreSQL gets them as a list

    with failing("INSERT INTO moves", is_poison) as failed:
        poison, next_tap = mum.tap(hand(mum), "6♥️"), mum.tap(hand(mum), "8♥️")

        assert "Something went wrong" in (await poison).text
        assert (await next_tap).text == ""
        await world.restart()
        await world.quiet()
    assert len(failed) == 3
    async with world.bot.service.database.read() as connection:
        query = select(schema.inbox.c.payload).where(schema.inbox.c.status == inbox.SET_ASIDE)
        assert list(await connection.scalars(query)) == [None]


async def two_games(world):
    """Returns the first game's group and players, then the second game's players."""
    group, mum, dad = await at_table(world, MUM, DAD)
    _, others = await world.game(2)
    await arrange(world, MUM, DAD, table_id=2)
    return group, mum, dad, *others


@pytest.mark.parametrize("damage", [{"state": "{"}, {"format": 99}], ids=["garbled", "newer"])
@pytest.mark.postgres_too
async def test_an_unreadable_game_is_set_aside_and_frees_its_players(world, clock, damage):
    world.expects_errors = True
    group, mum, *_ = await two_games(world)
    async with world.bot.service.database.write() as connection:
        row = await tables.find(connection, 1)
        await tables.save(connection, row._replace(**damage), row)

    await clock.run(61)
    await world.restart()

    assert await played(world, 2) == ["0 attack 6H"]
    assert "can't be continued" in await put(world, mum, "6♥️")
    assert has_button(await world.say(mum, group, "/durak"), "Deal")


@pytest.mark.postgres_too
async def test_a_table_that_keeps_failing_at_its_deadline_is_set_aside(world, clock):
    world.expects_errors = True
    _, mum, *_ = await two_games(world)

    with failing("UPDATE tables", lambda row: "state" in row and row["table_id"] == 1) as failed:
        await clock.run(61)
        assert (len(failed), await played(world, 2)) == (1, ["0 attack 6H"])
        await clock.run(*scheduling.FAULT_PAUSES, 3600)

    assert len(failed) == len(scheduling.FAULT_PAUSES) + 1
    assert "can't be continued" in await put(world, mum, "6♥️")


@pytest.mark.postgres_too
async def test_a_table_that_cannot_be_shown_does_not_stop_the_sender(world, caplog):
    world.expects_errors = True
    *_, other_mum, other_dad = await two_games(world)
    async with world.bot.service.database.write() as connection:
        await presentations.save(connection, 1, "{")

    await world.restart()
    await put(world, other_mum, "6♥️")

    assert "table=1 cannot be shown" in caplog.text and is_asked(other_dad)


@pytest.mark.postgres_too
async def test_an_update_stuck_in_one_group_stops_no_clock_in_another(world, clock):
    world.tuning.admins_timeout = 3600
    group, _, dad, _, other_dad = await two_games(world)
    await clock.settle()
    rule = world.tg.faults.add(Fault.hang(), method="getChatAdministrators")
    dad.say(group, "/kick")
    await world.tg.until(lambda: rule.hits)

    clock.jump(61)
    clock.wake()

    await shows(other_dad, "Time ran out")
    assert await played(world, 1) == []
    rule.lift()


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_health_fails_while_the_disk_is_full(tg, tmp_path, database_url):
    async def health_is(status):
        url = f"http://127.0.0.1:{port}/healthz"
        with suppress(aiohttp.ClientConnectionError):
            async with aiohttp.request("GET", url) as reply:
                return reply.status == status

    port = free_port()
    async with BotProcess(tg, tmp_path, database_url=database_url, http_port=port) as bot:
        await eventually(lambda: health_is(200))
        _, most = resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (1, most))
        assert await health_is(503)
        resource.prlimit(bot.process.pid, resource.RLIMIT_FSIZE, (most, most))
        assert await health_is(200)
