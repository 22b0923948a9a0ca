"""A restart costs what is in play."""

import asyncio
import math

import pytest

from durak_bot.chat.sending.tables import TableFollower
from durak_bot.store import tables
from simulation.players import hand
from tests.e2e.steps import DAD, MUM, at_table, shows

pytestmark = pytest.mark.postgres_too
DAY = 24 * 3600


async def to_be_read(world):
    async with world.bot.service.database.read() as connection:
        return await tables.unsettled(connection)


async def test_a_quiet_table_is_not_read_again_unless_it_or_its_messages_change(world):
    games = [await world.game(2) for _ in range(3)]
    await world.bot.election.sender.tables.forget_if_quiet(math.inf)
    assert await to_be_read(world) == []

    await world.step(games[0][1])
    await world.say(mum := games[1][1][0], mum.chat, "/hand")

    assert await to_be_read(world) == [1, 2]


async def test_a_new_move_is_shown_before_the_tables_that_were_left_over(world, monkeypatch):
    _, mum, dad = await at_table(world, MUM, DAD)
    for _ in range(8):
        await world.game(2)
    load, read, has_moved = TableFollower.load, [], asyncio.Event()

    async def load_after_the_move(follower, table_id):
        await has_moved.wait()
        read.append(table_id)
        await load(follower, table_id)

    monkeypatch.setattr(TableFollower, "load", load_after_the_move)
    await world.restart()
    await mum.tap(hand(mum), "✓ 6♥️")
    has_moved.set()

    await shows(dad, "Beat it")
    assert 1 in read[:2]


async def test_time_down_puts_off_every_deadline_without_reading_its_table(world, clock):
    await world.game(2, "24h")
    await clock.run(1)
    before = await world.row()
    world.tuning.longest_silence = 30
    await world.stop()
    clock.jump(2 * DAY)

    await world.start()
    await clock.settle()

    assert (await world.row()).clock_due_at - before.clock_due_at == pytest.approx(2 * DAY, abs=5)
    assert (await world.table()).is_open
