"""`durak-bot demo`, as a process, in a real browser."""

import re
import signal
import socket
import sys
from contextlib import asynccontextmanager, suppress

import aiohttp
import pytest
from playwright.async_api import TimeoutError as NotYet
from playwright.async_api import expect

from durak_bot.replay import replay_file
from tests.commands import run, started

PATIENCE_MS = 60_000
GLANCE_MS = 1000
PRESS_MS = 600  # or the demo takes a script's next press for a double tap
OWN = re.compile(r"http://127\.0\.0\.1:\d+/")
VERDICT = re.compile(r"the durak!|A draw")


@asynccontextmanager
async def demo(folder, **settings):
    async with started(folder, "demo", "--port", "0", **settings) as process:
        line = (await process.stdout.readline()).decode()
        assert line.startswith("The demo is at "), await process.communicate()
        yield process, re.search(r"http://\S+", line)[0]


@pytest.fixture
async def page(browser, tmp_path):
    """The demo's page. An error in it or in the bot, or a request elsewhere, fails the test."""
    expect.set_options(timeout=PATIENCE_MS)
    async with demo(tmp_path, computer_delay_seconds=0) as (process, url):
        page, faults = await browser.new_page(), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda sent: OWN.match(sent.url) or faults.append(sent.url))
        await page.goto(url)
        yield page
        await page.close()
        process.terminate()
        assert faults == []
        assert await process.communicate() == (b"", b"")


def chat(page, name):
    return page.locator(f'[data-chat="{name}"]')


async def press(pane, label):
    await pane.get_by_role("button", name=label, exact=True).last.click(delay=PRESS_MS)


async def say(pane, text):
    await pane.get_by_role("textbox", name="Message").fill(text)
    await press(pane, "Send")


async def play_to_the_end(page):
    """Be whoever is to move, and tap their first coloured button."""
    private = chat(page, "private")
    others = page.locator('[data-waiting="true"][aria-pressed="false"]')
    asking = private.locator("[data-message]", has_text="👉")
    verdict = private.get_by_text(VERDICT)
    while True:
        await asking.or_(others).or_(verdict).first.wait_for()
        if await verdict.count():
            return
        # The screen may change under the finger, and then it is looked at again.
        with suppress(NotYet):
            if not await asking.count():
                await others.first.click(timeout=GLANCE_MS)
                continue
            version = await asking.get_attribute("data-version", timeout=GLANCE_MS)
            await asking.locator("button[data-style]").first.click(timeout=PATIENCE_MS / 10)
            unchanged = private.locator(f'[data-version="{version}"]')
            await unchanged.wait_for(state="detached", timeout=GLANCE_MS)


@pytest.mark.long
async def test_a_visitor_plays_two_people_to_the_end_on_a_wide_screen(page):
    group, private = chat(page, "group"), chat(page, "private")
    await say(group, "/durak 24")
    await page.click('[data-person="Sam"]')
    await press(group, "Join")
    await private.locator("[data-start].urgent").click()
    await expect(private).to_contain_text("You're in")
    await press(group, "Deal")
    await expect(page.get_by_role("alertdialog")).to_contain_text("Alice")
    await press(page, "OK")
    await page.click('[data-person="Alice"]')
    await press(group, "Deal")
    await expect(group.locator("img.photo:visible")).not_to_have_js_property("naturalWidth", 0)

    await play_to_the_end(page)

    await expect(group.get_by_text(VERDICT).last).to_be_visible()
    await expect(page.locator('[data-waiting="true"]')).to_have_count(0)
    await press(private, "Replay")
    await expect(private.get_by_text("Bout 1 of")).to_be_visible()
    await press(private, "Fair deal")
    await press(private, "Game record")
    async with page.expect_download() as download:
        await private.locator("a.document:visible").click()
    record = await (await download.value).path()
    assert replay_file(record, sys.stdout, sys.stderr) == 0


@pytest.mark.long
async def test_a_visitor_plays_the_computer_to_the_end_on_a_phone(page):
    await page.set_viewport_size({"width": 360, "height": 640})
    private = chat(page, "private")
    await page.click('[data-tab="private"]')
    await expect(chat(page, "group")).to_be_hidden()
    await expect(private.get_by_role("button", name="Play the computer")).to_be_visible()
    await say(private, "/durak 24")
    await press(private, "Deal")

    await play_to_the_end(page)

    await expect(private.get_by_role("button", name="Rematch")).to_be_in_viewport(ratio=1)
    for box in (page.locator("html"), private.locator(".scroller")):
        assert await box.evaluate("box => box.scrollWidth <= box.clientWidth")


async def test_a_visitor_opens_the_live_table_and_goes_back_to_the_chat(page):
    private, table = chat(page, "private"), page.frame_locator(".mini-app iframe")
    await say(private, "/durak 24")
    await press(private, "Deal")
    await expect(private).to_contain_text("👉")  # or the computer's lead may redraw it mid-press
    await press(private, "Open table")

    await table.get_by_role("button", name="Menu").click()
    await page.locator(".mini-app [data-back]").click()
    await table.locator('[data-playable], [data-action="take"]').first.click()
    await expect(table.get_by_role("log")).to_contain_text(re.compile("[Yy]ou (led|beat|t[ao])"))
    await page.locator(".mini-app [data-close]").click()

    await expect(private).to_contain_text(re.compile("You led|You beat|You take|Last bout"))


async def test_the_demo_touches_nothing_of_the_hosts_and_leaves_nothing(tmp_path, tg):
    (tmp_path / ".env").write_text("TURN_SECONDS=broken\nCOMPUTER_DELAY_SECONDS=broken")
    hosts = {
        "bot_token": tg.token,
        "bot_api_url": tg.url,
        "database_url": tmp_path / "real.db",
        "webhook_url": f"{tg.url}/hook",
        "http_port": tg.port,
        "tmpdir": tmp_path,
    }
    async with demo(tmp_path, **hosts) as (process, url):
        async with aiohttp.ClientSession() as session, session.get(f"{url}/events") as events:
            while b"New table" not in await events.content.readline():
                assert not events.content.at_eof()
        assert list(tmp_path.glob("durak-demo-*/demo.db"))
        process.send_signal(signal.SIGINT)
        assert await process.wait() == 0

    assert tg.calls == []
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


async def test_a_busy_port_gets_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = await run(tmp_path, "demo", "--port", str(taken.getsockname()[1]))
    assert "in use" in outcome.refusal and "--port" in outcome.refusal


async def test_a_visitor_challenges_somebody_in_the_chat_without_the_bot(page):
    friends = page.locator('[data-chat="friends"]')
    await page.click('[data-tab="friends"]')
    await say(chat(page, "private"), "/start")
    await friends.get_by_label("Message").fill("@durak_demo_bot 24")
    await friends.locator('[data-offer="0"]').click()
    await page.click('[data-person="Борис"]')

    await friends.locator("[data-callback]").click()

    await expect(friends).to_contain_text("Playing now: Alice, Борис")
    await expect(friends).to_contain_text("24 cards")
