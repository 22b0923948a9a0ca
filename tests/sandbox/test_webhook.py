import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from yarl import URL

from durak_bot.sandbox.webhook import SECRET_HEADER, loopback_target


class Hook:
    """Holds each delivery until the test gives its status."""

    def __init__(self):
        self.arrivals = asyncio.Queue()

    async def handle(self, request):
        status = asyncio.get_running_loop().create_future()
        text = (await request.json())["message"]["text"]
        self.secret = request.headers.get(SECRET_HEADER)
        self.arrivals.put_nowait((text, status))
        return web.Response(status=await status)

    async def answer(self, code):
        text, status = await self.arrivals.get()
        status.set_result(code)
        return text


@pytest.fixture
async def hook():
    hook = Hook()
    async with RawTestServer(hook.handle) as server:
        hook.url = str(server.make_url("/hook"))
        yield hook


async def test_waiting_updates_are_delivered_in_order_and_retried(tg, api, hook, mum):
    mum.say(mum.chat, "a")
    mum.say(mum.chat, "b")
    await api.ok("setWebhook", url=hook.url, secret_token="s3cret")
    assert await hook.answer(500) == "a"
    await tg.until(lambda: "last_error_date" in tg.webhook_info)
    info = await api.ok("getWebhookInfo")
    assert (info["pending_update_count"], hook.secret) == (2, "s3cret")
    assert "500" in info["last_error_message"]
    assert [await hook.answer(200), await hook.answer(200)] == ["a", "b"]
    await tg.until(lambda: not tg.pending_updates)


async def test_chats_are_delivered_side_by_side(api, hook, mum, dad):
    await api.ok("setWebhook", url=hook.url)
    mum.say(mum.chat, "a")
    text, held = await hook.arrivals.get()
    dad.say(dad.chat, "b")
    assert (text, await hook.answer(200)) == ("a", "b")
    held.set_result(200)


async def test_going_back_to_polling_keeps_what_was_not_delivered(api, hook, mum):
    await api.ok("setWebhook", url=hook.url)
    mum.say(mum.chat, "a")
    await hook.arrivals.get()
    await api.ok("deleteWebhook")
    assert len(await api.ok("getUpdates")) == 1
    await api.ok("deleteWebhook", drop_pending_updates=True)
    assert await api.ok("getUpdates") == []


async def test_a_bad_address_or_secret_is_refused(tg, api, hook):
    assert "invalid webhook URL" in await api.refusal("setWebhook", url="hook")
    assert "unallowed" in await api.refusal("setWebhook", url=hook.url, secret_token="a b")
    assert tg.webhook_info["url"] == ""


def test_only_a_loopback_address_is_a_target():
    assert loopback_target(URL("http://localhost:8/a")) == URL("http://127.0.0.1:8/a")
    assert loopback_target(URL("http://[::1]/a")) == URL("http://[::1]/a")
    assert loopback_target(URL("https://bot.invalid/a")) is None
    assert loopback_target(URL("http://192.0.2.1/a")) is None
