"""PostgreSQL goes silent, is locked or loses a reply. No answer is ever contradicted."""

import asyncio

import asyncpg
import pytest

from durak_bot.sandbox import Fault
from durak_bot.store import StoreUnavailable, inbox
from simulation.players import hand, is_asked
from simulation.relay import Relay
from tests.e2e.steps import DAD, MUM, at_table, played, put, shows
from tests.e2e.world import World, eventually

UNSURE = "I can't tell yet"

pytestmark = pytest.mark.postgres_too


@pytest.fixture
async def relay(postgres_url):
    async with Relay(postgres_url) as relay:
        yield relay


@pytest.fixture
async def far_world(tg, relay):
    world = World(tg, relay.url)
    await world.start()
    yield world
    await world.stop()


async def test_silent_connections_get_try_again_and_the_bot_recovers_by_itself(far_world, relay):
    _, mum, dad = await at_table(far_world, MUM, DAD)
    await far_world.bot.election.sender.log.flush()
    # With the pool full, no connection is opened after the silence begins.
    await asyncio.gather(*(far_world.table() for _ in range(30)))
    relay.silence()
    refused = mum.tap(hand(mum), "6♥️")

    assert "try again" in (await refused).text
    assert (await mum.tap(hand(mum), "8♥️")).text == ""
    await shows(dad, "Beat it")
    assert await played(far_world) == ["0 attack 8H"]


@pytest.mark.parametrize("locked", ["tables", "inbox"])
async def test_a_tap_refused_under_a_lock_is_not_played_after_it(far_world, postgres_url, locked):
    _, mum, _ = await at_table(far_world, MUM, DAD)
    other = await asyncpg.connect(postgres_url)
    await other.execute(f"BEGIN; LOCK TABLE {locked}")

    assert "try again" in (await mum.tap(hand(mum), "6♥️")).text
    await far_world.stop()
    await other.close()
    await far_world.start()

    assert await put(far_world, mum, "8♥️") == ""
    assert await played(far_world) == ["0 attack 8H"]


@pytest.mark.parametrize("written", [b"query_id", b"attack 6H\0"], ids=["the tap", "the move"])
async def test_where_a_commits_reply_is_lost_the_bot_says_so_and_shows_the_truth(
    far_world, relay, written
):
    _, mum, dad = await at_table(far_world, MUM, DAD)
    relay.lose_reply_to_commit(lambda sent: written in sent.replace(b"\xff", b"\0"))

    assert (await mum.tap(hand(mum), "6♥️")).text.startswith(UNSURE)

    await shows(dad, "Beat it")
    await mum.chat.until(lambda: not is_asked(mum))
    assert (relay.replies_lost, await played(far_world)) == (1, ["0 attack 6H"])


async def test_a_tap_is_refused_only_once_telegram_cannot_bring_it_again(world, monkeypatch):
    async def full_disk(*_):
        hung.append(world.tg.faults.add(Fault.hang(), method="getUpdates", times=None))
        raise StoreUnavailable("disk full")

    world.expects_errors, hung = True, []
    _, mum, _ = await at_table(world, MUM, DAD)
    with monkeypatch.context() as patch:
        patch.setattr(inbox, "add", full_disk)
        tap = mum.tap(hand(mum), "6♥️")
        await world.tg.until(lambda: hung and hung[0].hits)
        await world.stop()
    hung[0].lift()
    assert tap.answer is None

    await world.start()
    assert ((await tap).text, await played(world)) == ("", ["0 attack 6H"])


async def test_a_tap_that_an_earlier_run_may_have_stored_is_not_refused(world, monkeypatch):
    async def full_disk(*_):
        raise StoreUnavailable("disk full")

    world.expects_errors = True
    _, mum, _ = await at_table(world, MUM, DAD)
    await world.stop()
    tap = mum.tap(hand(mum), "6♥️")
    with monkeypatch.context() as patch:
        patch.setattr(inbox, "add", full_disk)
        await world.start()
        assert (await tap).text.startswith(UNSURE)

    assert await eventually(lambda: played(world)) == ["0 attack 6H"]
