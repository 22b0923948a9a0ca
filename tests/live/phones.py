"""The live table in Chromium, under a finger."""

import asyncio
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.async_api import TimeoutError as NotYet
from playwright.async_api import expect

from simulation.live_players import opening
from simulation.players import hand

PATIENCE_MS = 30_000
GLANCE_MS = 1000
# Or the page takes a script's next tap on the same spot for a double tap.
BETWEEN_TAPS = 0.45
ON_OFFER = '[data-choice], [data-playable], [data-action="take"], [data-action="pass"]'
# A native client's side of the bridge.
CLIENT = """
window.posted = [];
window.TelegramWebviewProxy = {postEvent: (name, json) => posted.push([name, JSON.parse(json)])};
"""


class Phones:
    """An error in a page, a breach of its policy or a request elsewhere is a fault."""

    def __init__(self, browser):
        self._browser = browser
        self.faults = []
        expect.set_options(timeout=PATIENCE_MS)

    async def open(self, person, where=None, size=(360, 640), script="", **options):
        url = where if isinstance(where, str) else opening(person, where or hand(person))
        options = {"has_touch": True, "is_mobile": True} | options
        viewport = dict(zip(("width", "height"), size, strict=True))
        page = await self._browser.new_page(viewport=viewport, **options)
        page.set_default_timeout(PATIENCE_MS)
        own = f"http://{urlsplit(url).netloc}/"
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: "Policy" in line.text and self.faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(own) or self.faults.append(sent.url))
        await page.add_init_script(CLIENT + script)
        await page.goto(url)
        return Phone(page)


class Phone:
    def __init__(self, page):
        self.page = page
        self.hand = page.locator("[data-hand] [data-card]")
        self.playable = page.locator("[data-hand] [data-playable]")
        self.table = page.locator("[data-table] [data-card]")
        self.result = page.locator("[data-result]")
        self.toast = page.locator("#toast")
        self.sheet = page.get_by_role("dialog")

    def held(self, card):
        return self.page.locator(f'[data-hand] [data-card="{card}"]')

    def laid(self, card):
        return self.page.locator(f'[data-table] [data-card="{card}"]')

    def action(self, name):
        return self.page.locator(f'[data-action="{name}"]')

    def key(self, label):
        return self.page.get_by_role("button", name=label, exact=True)

    async def tap(self, target, **options):
        await asyncio.sleep(BETWEEN_TAPS)
        await target.tap(**options)

    async def play(self, card):
        await expect(self.held(card)).to_have_attribute("data-playable", "")
        await self.tap(self.held(card))

    async def drag(self, card, onto):
        await self.settle()
        await self.hold(card, *await middle(onto))
        await self.let_go()

    async def hold(self, card, to_x, to_y):
        """Bring the middle of a card there."""
        x, y = await middle(self.held(card))
        face_x, face_y = await middle(self.held(card).locator(".face"))
        self._touch = await self.page.context.new_cdp_session(self.page)
        for step in range(6):
            point = {"x": x + (to_x - face_x) * step / 5, "y": y + (to_y - face_y) * step / 5}
            event = {"type": "touchMove" if step else "touchStart", "touchPoints": [point]}
            await self._touch.send("Input.dispatchTouchEvent", event)

    async def let_go(self):
        await self._touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    async def settle(self):
        await self.hand.or_(self.result).first.wait_for()
        await self.page.evaluate(
            "Promise.allSettled(document.getAnimations().map(each => each.finished))"
        )

    async def posted(self, name):
        return [data for event, data in await self.page.evaluate("posted") if event == name]

    async def tell(self, name, data=None):
        await self.page.evaluate("([n, d]) => Telegram.WebView.receiveEvent(n, d)", [name, data])

    async def play_to_the_end(self):
        offers, choices = self.page.locator(ON_OFFER), self.page.locator("[data-choice]")
        while True:
            await offers.or_(self.result).first.wait_for(timeout=4 * PATIENCE_MS)
            if await self.result.count():
                return
            # The table may change under the finger, and then it is looked at again.
            with suppress(NotYet):
                offer = choices if await choices.count() else offers
                await offer.first.tap(timeout=GLANCE_MS)
                await asyncio.sleep(BETWEEN_TAPS / 3)


async def middle(locator):
    box = await locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
