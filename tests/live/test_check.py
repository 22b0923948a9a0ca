"""What `durak-bot check` makes of LIVE_URL."""

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server

from durak_bot.config import Settings
from durak_bot.errors import HostError
from durak_bot.host.check import judge_live_table
from simulation.harness import free_port
from tests.commands import run

POLICY = "Content-Security-Policy"
HARMLESS = "default-src 'self'; frame-ancestors https://*.telegram.org; upgrade-insecure-requests;"


async def test_it_finds_the_running_bots_page_and_warns_without_one(world, tg, live, tmp_path):
    async def lines():
        outcome = await run(tmp_path, "check", bot_token=tg.token, bot_api_url=tg.url, **live)
        assert outcome.code == 0
        return [line.split()[0] for line in outcome.out.splitlines() if "Live table" in line]

    assert await lines() == ["ok"]
    await world.stop()
    tg.main_web_app = None
    assert await lines() == ["warning", "info"]


@pytest.mark.parametrize(
    ("page", "headers", "cause"),
    [
        ("Welcome to nginx", {}, "something else answers"),
        ("<html data-socket>", {"X-Frame-Options": "DENY"}, "X-Frame-Options"),
        ("<html data-socket>", {}, "WebSocket is not passed on"),
        ('<html data-socket><script src="/live/main.js">', {}, "main.js answers 404"),
        ('<html data-socket><link href="/live/fallback.css">', {}, "200 with text/plain"),
        ("<html data-socket>", {POLICY: "frame-ancestors 'self'"}, "whose frame-ancestors"),
        ("<html data-socket>", {POLICY: "default-src cdn.example"}, "whose default-src"),
        ("<html data-socket>", {POLICY: HARMLESS}, "WebSocket is not passed on"),
    ],
)
async def test_it_names_what_a_proxy_does_wrong(tg, page, headers, cause):
    async def answer(_request):
        return web.Response(text=page, headers=headers)

    async def add_a_slash(_request):
        raise web.HTTPMovedPermanently("/live/")  # as nginx does for `location /live/`

    proxy = web.Application()
    proxy.router.add_get("/live", add_a_slash)
    proxy.router.add_get("/live/", answer)
    proxy.router.add_get("/live/fallback.css", answer)
    async with Server(proxy) as server:
        live = {"live_url": str(server.make_url("/live")), "http_port": tg.port}
        with pytest.raises(HostError, match=cause):
            await judge_live_table(Settings.for_sandbox(tg.url, tg.token, "", **live), None)


async def test_plain_http_is_no_address_for_telegram_itself():
    settings = Settings.model_construct(live_url=f"http://127.0.0.1:{free_port()}/live")
    assert settings.offered_live_url is None
    with pytest.raises(HostError, match="only https"):
        await judge_live_table(settings, None)
