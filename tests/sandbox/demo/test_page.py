"""The demo's page in a real browser, with the test in the bot's place."""

from datetime import UTC, datetime
from urllib.parse import quote

import pytest
from playwright.async_api import expect

from durak_bot.sandbox.demo import Demo
from tests.e2e.test_demo import PATIENCE_MS, chat
from tests.sandbox.client import keyboard

MOMENT = datetime(2027, 1, 15, 8, 0, tzinfo=UTC)


@pytest.fixture
async def demo(tg):
    async with Demo(tg) as demo:
        yield demo


@pytest.fixture
async def page(browser, demo):
    """A phone in Kyiv, two minutes before `MOMENT`."""
    expect.set_options(timeout=PATIENCE_MS)
    page = await browser.new_page(viewport={"width": 360, "height": 640}, timezone_id="Europe/Kyiv")
    faults = []
    page.on("pageerror", lambda error: faults.append(error))
    await page.clock.set_fixed_time(MOMENT.timestamp() - 120)
    await page.goto(demo.url)
    yield page
    await page.close()
    assert faults == []


async def test_times_are_shown_in_the_readers_zone_and_language(api, demo, page):
    text = " | ".join(
        f'<tg-time unix="{MOMENT.timestamp():.0f}" format="{letters}">at <b>8</b> UTC</tg-time>'
        for letters in ("t", "T", "w", "r", "")
    )
    await api.send(demo.group, text, parse_mode="HTML")
    shown = chat(page, "group").locator("[data-text]")

    await expect(shown).to_have_text("10:00 | 10:00:00 | Friday | in 2 minutes | at 8 UTC")
    await page.click('[data-person="Борис"]')
    await expect(shown).to_have_text("10:00 | 10:00:00 | пятница | через 2 минуты | at 8 UTC")


async def test_the_command_menu_follows_the_chats_own_scope(api, demo, page):
    scope = {"type": "chat", "chat_id": demo.people[0].id}
    await api.ok("setMyCommands", commands=[{"command": "help", "description": "Help"}])
    await page.click('[data-tab="private"]')
    await chat(page, "private").get_by_role("button", name="Commands").click()
    menu = chat(page, "private").locator("[data-menu]")

    await api.ok(
        "setMyCommands", commands=[{"command": "help", "description": "Помощь"}], scope=scope
    )
    await expect(menu).to_contain_text("Помощь")
    await api.ok("deleteMyCommands", scope=scope)
    await expect(menu).to_contain_text("Help")


async def test_a_newcomer_follows_a_link_that_a_friend_shared(tg, api, demo, page):
    link = f"https://t.me/{tg.bot_username}?start=seat"
    share = f"https://t.me/share/url?url={quote(link, safe='')}&text={quote('Сыграем? 🃏')}"
    await api.send(demo.people[0].chat, reply_markup=keyboard([{"text": "Invite", "url": share}]))
    await page.click('[data-tab="private"]')

    await page.get_by_role("button", name="Invite").click()
    await expect(chat(page, "group").get_by_text("Сыграем? 🃏")).to_be_visible()
    await page.click('[data-person="Sam"]')
    await page.get_by_role("link", name=link).click()
    await chat(page, "private").locator("[data-start]").click()

    sam = demo.people[3]
    await sam.chat.until(lambda: sam.chat.messages)
    assert [message.text for message in sam.chat.messages] == ["/start seat"]


async def test_a_reload_keeps_the_person_and_the_tab(page):
    await page.click('[data-person="Оксана"]')
    await page.click('[data-tab="private"]')

    await page.reload()

    await expect(chat(page, "private")).to_have_attribute("data-viewer", "Оксана")
    await expect(chat(page, "private")).to_be_visible()
    await expect(chat(page, "group")).to_be_hidden()
