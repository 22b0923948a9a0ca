import gzip
import re

import pytest

from durak_bot.live.labels import KEYS
from durak_bot.live.site import Site
from simulation.harness import ROOT, free_port

STATIC = ROOT / "durak_bot/live/static"


@pytest.mark.parametrize("path", ["", "/", "/play/durak", "/live/"])
async def test_the_page_and_all_its_files_come_from_its_own_path(idle_world, session, path):
    port = free_port()
    origin = f"http://127.0.0.1:{port}"
    await idle_world.start(http_port=port, live_url=origin + path)
    await idle_world.quiet()
    async with session.get(f"{origin}{path}?table=1") as page:
        html = await page.text()
    links = set(re.findall(r'(?:href|src)="([^"]+)"', html))
    size = len(html.encode())

    for link in links:
        assert link.startswith(path.rstrip("/") + "/files/")
        async with session.get(origin + link, auto_decompress=False) as file:
            size += len(sent := await file.read())
            assert gzip.decompress(sent)
            assert "immutable" in file.headers["Cache-Control"]
    assert len(links) > 10 and size < 100_000
    assert "X-Frame-Options" not in page.headers and "Set-Cookie" not in page.headers


def test_only_telegram_may_frame_a_public_page_and_nothing_inline_may_run():
    policy = Site("https://bot.example.org/live")._headers["Content-Security-Policy"]
    rules = dict(rule.split(" ", 1) for rule in policy.split("; "))
    assert rules["frame-ancestors"] == "https://web.telegram.org https://*.telegram.org"
    assert rules["connect-src"] == "'self' wss://bot.example.org"
    assert (rules["default-src"], rules["script-src"]) == ("'none'", "'self'")


def test_the_page_is_given_the_labels_that_it_uses():
    source = "".join(path.read_text() for path in STATIC.rglob("*.js"))
    composed = {
        key
        for key in KEYS
        if key.startswith(("picture-", "choice-", "phrase-", "live-fair-", "seek-"))
    }
    assert set(re.findall(r'say\("([\w-]+)"', source)) <= set(KEYS)
    assert [key for key in set(KEYS) - composed if not re.search(rf'"{key}"|{key}:', source)] == []
