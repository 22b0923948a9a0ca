import asyncio
import os
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
import pytest

from durak_bot.chat.tuning import Tuning
from durak_bot.store import StoreUnavailable
from durak_bot.store.signals import Listener
from durak_bot.store.urls import parse_database_url
from simulation.audit import Stored, logged_errors, violations
from simulation.crowd import UNSURE, Crowd
from simulation.harness import Postgres, free_port, postgres_programs
from simulation.players import hand, has_button, is_asked, play_to_the_end
from simulation.workers import balancer, play_and_kill, scrape, total, two_workers
from tests.e2e.world import World, eventually
from tests.rules.book import position

pytestmark = pytest.mark.postgres_too


@pytest.fixture
def database_url(postgres_url):
    return postgres_url


def worker(tg, database_url, **tuning):
    world = World(tg, database_url)
    world.tuning = Tuning(ids_a_second=0, election_check=0.05, orphan_age=0.2, **tuning)
    return world


@pytest.fixture
def own_server():
    if postgres_programs() is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs PostgreSQL")
    with Postgres() as server:
        yield server


@asynccontextmanager
async def workers(tg, database_url, **tuning):
    """Two bots in this process, once one of them sends. That one comes first."""
    ports = free_port(), free_port()
    async with balancer(ports) as url, AsyncExitStack() as stack:
        worlds = [worker(tg, database_url, **tuning) for _ in ports]
        for world, port in zip(worlds, ports, strict=True):
            stack.push_async_callback(world.stop)
            await world.start(http_port=port, webhook_url=url)
        await tg.until(lambda: tg.counts.of("setWebhook") == 2)
        await eventually(lambda: senders(worlds))
        yield sorted(worlds, key=lambda world: world.bot.election.sender is None)


async def dealt_game(tg, database_url):
    opener = World(tg, database_url)
    await opener.start()
    group, people = await opener.game(2)
    await opener.arrange(position("7H 8C KD", "9H 10C 6D"))
    await opener.stop()
    return group, people


async def senders(worlds):
    return [world for world in worlds if world.bot.election.sender]


async def health_of(world):
    url = f"http://127.0.0.1:{world.bot.settings.http_port}/healthz"
    async with aiohttp.request("GET", url) as reply:
        return await reply.text()


async def test_workers_that_migrate_at_the_same_moment_all_start_and_one_sends(tg, database_url):
    ports = [free_port() for _ in range(4)]
    worlds = [worker(tg, database_url) for _ in ports]
    async with balancer(ports) as url, AsyncExitStack() as stack:
        async with asyncio.TaskGroup() as tasks:
            for world, port in zip(worlds, ports, strict=True):
                stack.push_async_callback(world.stop)
                tasks.create_task(world.start(http_port=port, webhook_url=url))
        await tg.until(lambda: tg.counts.of("setWebhook") == len(worlds))
        people = [tg.add_user("Somebody") for _ in worlds]
        for person in people:
            person.say(person.chat, "/help")
        await tg.until(lambda: all(person.chat.last for person in people))

        assert [await health_of(world) for world in worlds] == ["ok\n"] * len(worlds)
        assert len(await senders(worlds)) == 1
    assert [len(person.chat.bot_messages) for person in people] == [1] * len(worlds)


async def test_two_workers_share_the_moves_of_games_and_only_one_sends(tg, database_url):
    crowd = Crowd(tg, seed=2, brief=True)
    async with workers(tg, database_url) as worlds:
        await crowd.play(2, lambda: len(crowd.companies) == 2)
        stored = await Stored.once_settled(crowd, database_url)
        sending, other = [await scrape(world.bot.settings.http_port) for world in worlds]

    assert violations(crowd, stored) == []
    assert total(sending, "durak_moves_total") > 0 < total(other, "durak_moves_total")
    assert total(sending, "durak_send_delay_seconds_count") > 0
    assert total(other, "durak_send_delay_seconds_count") == 0


async def test_games_end_although_the_sending_worker_is_killed(tg, database_url, tmp_path):
    crowd = Crowd(tg, seed=3, brief=True)
    async with two_workers(tg, tmp_path, database_url) as pair:
        await play_and_kill(crowd, pair, kills=1, at_once=2)
        stored = await Stored.once_settled(crowd, database_url)

    assert violations(crowd, stored) + logged_errors(pair.log) == []
    assert pair.log.count("This worker sends") >= 2


async def test_an_update_that_a_stopped_worker_stored_is_handled_by_the_other(tg, database_url):
    async with workers(tg, database_url) as worlds:
        mum = tg.add_user("Mum", started=True)
        sender = {"id": mum.id, "first_name": mum.name}
        said = {
            "message_id": 1,
            "chat": sender | {"type": "private"},
            "from": sender,
            "text": "/help",
        }
        await worlds[0].stop()

        await worlds[0].store_updates([{"update_id": 7, "message": said}])

        assert "Durak" in (await mum.chat.until(lambda: mum.chat.last)).text


async def test_a_frozen_worker_loses_the_lock(database_url):
    url = parse_database_url(database_url)
    async with Listener.connect(url) as waiting, Listener.connect(url, silence_seconds=4) as frozen:
        await frozen.take_sender_lock()

        await asyncio.wait_for(waiting.take_sender_lock(0.05), 30)

        with pytest.raises(StoreUnavailable):
            await frozen.hold()


async def test_a_tap_refused_as_too_fast_is_not_played_from_another_workers_copy(tg, database_url):
    _, (mum, _) = await dealt_game(tg, database_url)

    async with workers(tg, database_url, tap_burst=0) as (world, _):
        refused = mum.tap(hand(mum), "7♥️")
        assert (await refused).text.startswith("Not so fast")

        await world.store_updates([refused.update])
        await world.bot.source.catch_up(await world.table())

        assert await world.move_log() == []


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_a_game_goes_on_after_the_database_restarts(tg, own_server, mode):
    group, (mum, dad) = await dealt_game(tg, own_server.url)

    async with workers(tg, own_server.url) as worlds:
        lead = mum.tap(hand(mum), "7♥️")
        assert not (await lead).text
        await dad.chat.until(lambda: is_asked(dad))

        # Even a worker that is up to date cannot know what another has stored.
        for world in worlds:
            await world.bot.source.catch_up(await world.table())
        await asyncio.to_thread(own_server.stop, mode)
        held = dad.tap(hand(dad), "Take")
        assert (await held).text == UNSURE

        async def both_say_so():
            reports = [await health_of(world) for world in worlds]
            return all("database:" in report and "sender:" in report for report in reports)

        with worlds[0].tuned(stuck_after=0), worlds[1].tuned(stuck_after=0):
            await eventually(both_say_so)
        await asyncio.to_thread(own_server.start)

        async def all_is_well():
            healthy = all([await health_of(world) == "ok\n" for world in worlds])
            return healthy and not tg.pending_updates

        await eventually(all_is_well)
        await asyncio.gather(*(play_to_the_end(p, worlds[0].rng) for p in (mum, dad)))
        await group.until(lambda: has_button(group.last, "Rematch"))

        taps = [entry.update_id for entry in await worlds[0].move_log()]
        assert taps.count(lead.update["update_id"]) == 1
        assert taps.count(held.update["update_id"]) == 1
        assert len(await senders(worlds)) == 1
