import re
import socket
import sqlite3
import time
from contextlib import closing, suppress

import aiohttp
import pytest

from durak_bot.app import open_bot
from durak_bot.config import Settings
from durak_bot.errors import HostError
from durak_bot.sandbox import Fault
from simulation.crowd import CLOCK_SETTINGS, Crowd
from simulation.harness import NO_LIMITS, BotProcess, free_port
from simulation.players import hand
from simulation.workers import scrape, total
from tests.e2e.world import eventually
from tests.rules.book import position

CARD = re.compile(r"\b(?:10|[2-9JQKA])[SHDC]\b|[♠♥♦♣]|Card\(")
SENDS = ("sendMessage", "sendPhoto", "editMessageText", "editMessageMedia")


@pytest.fixture
async def world(idle_world):
    # An open poll ends soon, and so meets a fault that is added later.
    idle_world.tuning.quiet_fetch = 1
    await idle_world.start(http_port=free_port())
    await idle_world.tg.until(lambda: idle_world.tg.counts.of("getUpdates"))
    return idle_world


async def verdict(world):
    url = f"http://127.0.0.1:{world.bot.settings.http_port}/healthz"
    async with aiohttp.request("GET", url) as reply:
        return reply.status, await reply.text()


async def fails_with(world, words):
    async def does():
        status, text = await verdict(world)
        return status == 503 and words in text

    await eventually(does)


async def is_healthy(world):
    async def is_so():
        return await verdict(world) == (200, "ok\n")

    await eventually(is_so)


async def test_health_fails_while_the_database_is_locked(world):
    await is_healthy(world)

    with closing(sqlite3.connect(world.bot.service.database.url.database, timeout=0)) as other:

        async def takes_the_lock():
            with suppress(sqlite3.OperationalError):
                return other.execute("BEGIN IMMEDIATE")

        await eventually(takes_the_lock)
        await fails_with(world, "database:")
        assert total(await scrape(world.bot.settings.http_port), "durak_sending") == 1

    await is_healthy(world)


async def test_health_fails_when_no_updates_can_be_fetched_for_a_minute(world):
    tg = world.tg
    rule = tg.faults.add(Fault.bad_gateway(), method="getUpdates", times=None)
    await tg.until(lambda: rule.hits)
    await is_healthy(world)

    world.now = lambda: time.time() + world.tuning.stuck_after
    await fails_with(world, "intake: no updates")

    rule.remove()
    await is_healthy(world)


async def test_health_fails_when_an_update_has_waited_for_a_minute(idle_world):
    world = idle_world
    # Another worker would take it up at once.
    world.tuning.orphan_age = 3600
    await world.start(http_port=free_port())
    await world.tg.until(lambda: world.tg.is_polled)
    mum = {"id": world.tg.add_user("Mum", started=True).id, "first_name": "Mum"}
    hello = {"message_id": 1, "chat": mum | {"type": "private"}, "from": mum, "text": "hello"}
    await world.store_updates([{"update_id": 7, "message": hello}], age=world.tuning.stuck_after)

    await fails_with(world, "intake: an update has waited")

    await world.bot.dispatcher.recover()
    await is_healthy(world)


async def test_health_fails_while_nothing_can_be_sent(world):
    tg, mum = world.tg, world.tg.add_user("Mum")
    rule = tg.faults.add(Fault.restart(), method=SENDS, times=None)
    mum.say(mum.chat, "/help")
    await tg.until(lambda: rule.hits)

    with world.tuned(stuck_after=0):
        await fails_with(world, "sender:")
        rule.remove()
        await mum.chat.until(lambda: mum.chat.last)
        await world.quiet()
        assert "sender:" not in (await verdict(world))[1]

    await is_healthy(world)


async def test_metrics_follow_a_game(world):
    port, tg = world.bot.settings.http_port, world.tg
    _, (mum, dad) = await world.game(2)
    await world.arrange(position("7H", "9H 10H"))
    before = await scrape(port)

    tg.faults.add(Fault.bad_gateway(), method="answerCallbackQuery")
    await world.tap(mum, hand(mum), "7♥️")
    await world.tap(dad, hand(dad), "9♥️")
    after = await scrape(port)

    def rise(name, **labels):
        return total(after, name, **labels) - total(before, name, **labels)

    assert rise("durak_moves_total") == len(await world.move_log()) >= 2
    assert rise("durak_updates_total", outcome="handled") == 2
    assert rise("durak_api_calls_total", method="answerCallbackQuery", status="200") == 2
    assert rise("durak_api_calls_total", method="answerCallbackQuery", status="502") == 1
    assert rise("durak_send_delay_seconds_count") >= 3
    assert [total(s, "durak_open_tables", status="playing") for s in (before, after)] == [1, 0]
    assert total(after, "durak_unsent") == 0
    assert total(after, "durak_sending") == 1
    assert tg.token not in repr(after)


async def test_a_busy_port_stops_the_bot_with_advice(tg, sqlite_url):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        settings = Settings.for_sandbox(tg.url, tg.token, sqlite_url, http_port=port)

        with pytest.RaisesGroup(pytest.RaisesExc(HostError, match=f"{port}.*HTTP_PORT")):
            async with open_bot(settings) as bot:
                await bot.run()


async def test_the_debug_log_of_a_game_names_its_table_and_no_card_or_secret(tg, tmp_path):
    port, secret, crowd = free_port(), "known-to-the-test", Crowd(tg, seed=1, brief=True)
    for fault in (Fault.drop(), Fault.not_json(), Fault.restart()):
        tg.faults.add(fault, method=SENDS, when=lambda call: "👉" in call.get("text", ""))
        tg.faults.add(fault, method=("getMe", "setWebhook", "answerCallbackQuery"))
    bot = BotProcess(
        tg,
        tmp_path,
        log_level="DEBUG",
        http_port=port,
        webhook_url=f"http://127.0.0.1:{port}/",
        webhook_secret=secret,
        **NO_LIMITS,
        **CLOCK_SETTINGS,
    )

    async with bot:
        await crowd.play(1, lambda: len(crowd.companies) == 1)
        await bot.stop()

    (table,) = re.findall(r"(table=\d+) dealt", bot.log)
    assert f"{table} finished" in bot.log
    assert re.search(f"DEBUG .*{table}", bot.log)
    assert tg.token.partition(":")[2] not in bot.log and secret not in bot.log
    assert CARD.findall(bot.log) == []
    # The pattern does find the cards in a move.
    assert any(CARD.search(sent.tap.data) for sent in crowd.taps)


async def test_without_a_token_metrics_are_not_served_through_a_proxy(world):
    url = f"http://127.0.0.1:{world.bot.settings.http_port}/metrics"
    async with aiohttp.request("GET", url, headers={"X-Forwarded-For": "192.0.2.1"}) as reply:
        assert reply.status == 404
