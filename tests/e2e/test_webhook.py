import asyncio
import json
import time
from contextlib import asynccontextmanager
from dataclasses import replace

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from pydantic import SecretStr
from sqlalchemy import func, select
from sqlalchemy.util import await_

from durak_bot.app import open_bot
from durak_bot.chat.intake import webhook
from durak_bot.chat.intake.webhook import SECRET_HEADER
from durak_bot.config import Settings
from durak_bot.errors import HostError
from durak_bot.host.web import LARGEST_BODY
from durak_bot.sandbox import Fault
from durak_bot.store import StoreUnavailable, inbox, schema
from simulation.harness import free_port
from simulation.players import hand, has_button
from tests.e2e.statements import before_each_statement
from tests.e2e.world import eventually
from tests.rules.book import position
from tests.sandbox.spec import Spec

SECRET = "known-to-the-test"


def by_webhook(path="/updates", **settings):
    port = free_port()
    return {"http_port": port, "webhook_url": f"http://127.0.0.1:{port}{path}", **settings}


async def registration(tg):
    def calls():
        return [call for call in tg.calls if call.method == "setWebhook" and call.status == 200]

    return (await tg.until(calls))[-1].params


@pytest.fixture
async def world(idle_world):
    await idle_world.start(**by_webhook(webhook_secret=SecretStr(SECRET)))
    await registration(idle_world.tg)
    return idle_world


async def post(world, body, secret=SECRET):
    headers = {} if secret is None else {SECRET_HEADER: secret}
    url = world.bot.settings.webhook_url
    async with aiohttp.request("POST", url, data=body, headers=headers) as reply:
        return reply.status


def help_command(user, **extra):
    chat = {"id": user.id, "type": "private"}
    message = {"message_id": 1, "date": 1, "chat": chat, "from": user.to_json(), "text": "/help"}
    return json.dumps({"update_id": 7, "message": message, **extra}).encode()


async def stored_updates(world):
    async with world.bot.service.database.read() as connection:
        return await connection.scalar(select(func.count()).select_from(schema.inbox))


async def test_a_whole_game_is_played_by_webhook(world):
    group, people = await world.game(2, "24")

    await world.play_out(people)

    assert has_button(group.last, "Rematch")
    assert (await world.table()).game == await world.replayed()
    assert world.tg.counts.of("getUpdates") == 0


async def test_the_calls_of_a_webhook_fit_the_bot_api(world):
    await world.tg.until(lambda: world.tg.counts.of("getWebhookInfo"))

    assert Spec.load().problems(world.tg) == []


@pytest.mark.parametrize("path", ["", "/a/b?key=1", "/%D0%B4%D1%83%D1%80%D0%B0%D0%BA%20x"])
async def test_updates_arrive_at_the_path_of_the_url(idle_world, tg, path):
    await idle_world.start(**by_webhook(path))
    mum = tg.add_user("Mum")

    assert "Durak" in (await idle_world.say(mum, mum.chat, "/help")).text


async def test_without_a_secret_one_is_derived_that_outlasts_a_restart(idle_world, tg):
    await idle_world.start(**by_webhook())
    secret = (await registration(tg))["secret_token"]
    mum = tg.add_user("Mum", started=True)

    await idle_world.restart(**by_webhook())
    await tg.until(lambda: tg.counts.of("setWebhook") == 2)

    assert len(secret) >= 32 and tg.token.partition(":")[2] not in secret
    assert await post(idle_world, help_command(mum), secret=None) == 403
    assert await post(idle_world, help_command(mum), secret="") == 403
    assert await post(idle_world, help_command(mum), secret) == 200


async def test_a_wrong_secret_an_oversized_body_and_bad_json_change_nothing(world):
    mum = world.tg.add_user("Mum", started=True)
    good = help_command(mum)

    for secret in (None, "", "wrong", SECRET[:-1], SECRET + "x", SECRET.upper(), "дурак"):
        assert await post(world, good, secret) == 403
    assert await post(world, help_command(mum, padding="x" * LARGEST_BODY)) == 413
    for body in (b"", good[:-1], b"\xff\xfe\xfd", b"[]", b"null", b"{}", b"[" * 100_000):
        assert await post(world, body) == 400
    assert await post(world, good.replace(b": 7", b': "7"')) == 400

    await world.quiet()
    assert await stored_updates(world) == 0
    assert mum.chat.last is None
    assert await post(world, good) == 200
    await mum.chat.until(lambda: mum.chat.last)


async def test_an_update_that_cannot_be_read_is_confirmed_so_that_it_does_not_come_back(world):
    assert await post(world, b'{"update_id": 7, "message": {"chat": 1}}') == 200

    assert await stored_updates(world) == 0


async def test_an_update_that_is_delivered_twice_is_handled_once(world):
    mum = world.tg.add_user("Mum", started=True)

    for _ in range(2):
        assert await post(world, help_command(mum)) == 200
        await world.quiet()

    assert len(mum.chat.bot_messages) == 1


async def test_the_200_follows_the_commit(world):
    mum = world.tg.add_user("Mum", started=True)
    is_writing, may_go_on = asyncio.Event(), asyncio.Event()

    def hold_the_inbox(statement, parameters):
        if statement.startswith("INSERT INTO inbox") and parameters.get("payload"):
            is_writing.set()
            await_(may_go_on.wait())

    with before_each_statement(hold_the_inbox):
        posting = asyncio.create_task(post(world, help_command(mum)))
        await asyncio.wait_for(is_writing.wait(), 30)

    # A later request has come back, so a reply that was already written would have too.
    assert await post(world, b"") == 400
    assert not posting.done()
    assert await stored_updates(world) == 0
    may_go_on.set()
    assert await posting == 200
    assert await stored_updates(world) == 1


async def test_an_update_that_cannot_be_stored_stays_with_telegram(world, monkeypatch):
    async def full_disk(*_):
        raise StoreUnavailable("disk full")

    world.expects_errors, tg = True, world.tg
    mum = tg.add_user("Mum")
    group = tg.add_group("Family", [mum])
    with monkeypatch.context() as patch:
        patch.setattr(inbox, "add", full_disk)
        group.add_bot(mum)
        await tg.until(lambda: "503" in tg.webhook_info.get("last_error_message", ""))

    assert has_button(await group.until(lambda: group.last), "New table")


async def test_going_from_polling_to_a_webhook_and_back_drops_no_update(idle_world, tg):
    world, people = idle_world, []

    def somebody_writes():
        people.append(person := tg.add_user("Somebody"))
        person.say(person.chat, "/help")

    for settings in ({}, by_webhook(), by_webhook(), {}):
        somebody_writes()
        await world.start(**settings)
        somebody_writes()
        await world.quiet()
        assert tg.webhook_info["url"] == settings.get("webhook_url", "")
        somebody_writes()
        await world.stop()
    await world.start()
    await world.quiet()

    assert [bool(person.chat.bot_messages) for person in people] == [True] * 12


@asynccontextmanager
async def proxy(port, trouble):
    """The host's reverse proxy. While `is_up` is clear it refuses or hangs."""
    is_up = asyncio.Event()
    is_up.set()

    async def relay(request):
        body = await request.read()
        if trouble == "refuses" and not is_up.is_set():
            return web.Response(status=502)
        await is_up.wait()
        headers = {SECRET_HEADER: request.headers[SECRET_HEADER]}
        url = f"http://127.0.0.1:{port}/"
        async with aiohttp.request("POST", url, data=body, headers=headers) as reply:
            return web.Response(status=reply.status)

    async with RawTestServer(relay) as server:
        yield str(server.make_url("/")), is_up


@pytest.mark.parametrize("trouble", ["refuses", "hangs"])
async def test_clocks_stand_still_while_telegram_cannot_deliver(idle_world, tg, trouble):
    world, port, skipped = idle_world, free_port(), 0
    world.now = lambda: time.time() + skipped
    world.tuning = replace(
        world.tuning, backlog_check=0.01, quiet_fetch=0.05, pause_after=lambda *_, **__: 0.01
    )
    async with proxy(port, trouble) as (url, is_up):
        await world.start({"turn": 100}, http_port=port, webhook_url=url)
        service = world.bot.service
        _, (mum, _dad) = await world.game(2)
        await world.arrange(position("7H 8H", "9H 10H"))

        is_up.clear()
        tap = mum.tap(hand(mum), "8♥️")
        # In steps, since a long silence would count as lost time in any case.
        while skipped < 120:
            checks = tg.counts.of("getWebhookInfo") + webhook.BACKLOG_CHECKS + 2
            await tg.until(lambda checks=checks: tg.counts.of("getWebhookInfo") > checks)
            skipped += 24
            service.alarms.ring()
        is_up.set()

        assert not (await tap).text

        async def has_stood_still():
            return service.clock.lost_seconds >= 120

        await eventually(has_stood_still)
        assert [(entry.move, entry.update_id) for entry in await world.move_log()] == [
            ("attack 8H", tap.update["update_id"])
        ]
        await world.stop()


async def test_clocks_run_while_telegram_has_nothing_to_deliver(idle_world):
    await idle_world.start({"turn": 0.2}, **by_webhook())
    await idle_world.game(2)

    first_move, *_ = await eventually(idle_world.move_log)

    assert first_move.update_id is None


async def test_registering_is_tried_again_after_a_passing_fault(idle_world, tg):
    tg.faults.add(Fault.bad_gateway(), method="setWebhook", times=2)
    await idle_world.start(**by_webhook())
    mum = tg.add_user("Mum")

    assert "Durak" in (await idle_world.say(mum, mum.chat, "/help")).text


async def test_a_url_that_telegram_refuses_stops_the_bot_with_advice(idle_world, tg):
    refusal = "Bad Request: bad webhook: An HTTPS URL must be provided for webhook"
    tg.faults.add(Fault.error(400, refusal), method="setWebhook")
    settings = Settings.for_sandbox(tg.url, tg.token, idle_world.database_url, **by_webhook())

    with pytest.RaisesGroup(pytest.RaisesExc(HostError, match="WEBHOOK_URL.*public https")):
        async with open_bot(settings) as bot:
            await bot.run()


async def test_a_host_that_telegram_cannot_look_up_is_tried_again(idle_world, tg):
    refusal = "Bad Request: bad webhook: Failed to resolve host: Temporary failure"
    tg.faults.add(Fault.error(400, refusal), method="setWebhook", times=2)
    await idle_world.start(**by_webhook())
    mum = tg.add_user("Mum")

    assert "Durak" in (await idle_world.say(mum, mum.chat, "/help")).text
