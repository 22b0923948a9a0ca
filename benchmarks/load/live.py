"""Tables of live players, and the page on a slow connection."""

import asyncio
import gc
import shutil
import statistics
import time
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import aiohttp
from playwright.async_api import async_playwright

from durak_bot.host.process import allow_open_files
from durak_bot.sandbox import Limits
from durak_bot.service.tickets import Tickets
from simulation.harness import free_port
from simulation.live_players import LivePage, pick_move

from .crowd import SEATS
from .measuring import durak, measure

TABLES, INTERVAL, WARM_UP_SECONDS = 500, 5, 30
# Lighthouse's "slow 4G": a round trip in milliseconds, and bytes a second.
SLOW_4G = {"latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
PAGE_LOADS = 9


class LiveTable:
    def __init__(self, rng, delays):
        self.pages, self.moves = [], 0
        self._rng, self._delays = rng, delays
        self._unreached, self._sent_at = set(), 0.0

    def hear(self, seat, frame):
        if frame["type"] == "state" and seat in self._unreached:
            self._unreached.remove(seat)
            if not self._unreached:
                self._delays.append(time.monotonic() - self._sent_at)

    async def play(self):
        await asyncio.sleep(self._rng.uniform(0, INTERVAL))
        while True:
            next_at = time.monotonic() + INTERVAL * self._rng.uniform(0.75, 1.25)
            if self.pages[0].state["result"]:
                for page in self.pages:
                    await page.press("rematch")
            if page := next((page for page in self.pages if page.state["task"]), None):
                await self._move(page)
            await asyncio.sleep(next_at - time.monotonic())

    async def _move(self, page):
        move = pick_move(page.state, self._rng)
        if self._unreached:
            raise RuntimeError("a move has not reached every page by the time of the next")
        # A pass need not change what the others see.
        self._unreached = set() if move == "pass" else set(range(SEATS))
        self._sent_at = time.monotonic()
        if (answer := await page.play(move))["type"] != "done":
            raise RuntimeError(answer)
        self.moves += 1


@asynccontextmanager
async def with_live_table(tables):
    """Gives the bot, the crowd, and for each table the address that each of its people opens."""
    url = f"http://127.0.0.1:{(port := free_port())}/live"
    async with durak(tables, Limits(), http_port=port, live_url=url) as (crowd, bot):
        while "is running" not in bot.log:
            await asyncio.sleep(0.1)
        tickets = Tickets(crowd.tg.token)
        addresses = [
            [person.launch(f"{url}?table={tickets.issue('watch', n)}") for person in table.people]
            for n, table in enumerate(crowd.tables, 1)
        ]
        yield bot, crowd, addresses


async def live(seconds):
    """All limits on, 500 tables of live players, a move every 5 s; against 50 in the chat."""
    async with durak(50, Limits()) as (crowd, bot):
        chat = await measure(crowd, bot, INTERVAL, seconds, warm_up=20)
    chat.report("In the chat")
    cpu_a_move = await live_alone(2 * seconds)
    print(f"CPU a move: {cpu_a_move / chat.cpu_a_move:.2f} times the chat's")


async def live_alone(seconds):
    allow_open_files(2 * TABLES * SEATS)
    async with with_live_table(TABLES) as (bot, crowd, addresses), AsyncExitStack() as stack:
        session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        await stack.enter_async_context(session)
        delays, tables, playing, counts = [], [], [], crowd.tg.counts

        def totals():
            moves = sum(table.moves for table in tables)
            return moves, bot.cpu_seconds(), counts.of(), time.monotonic()

        async with asyncio.TaskGroup() as group:
            for urls in addresses:
                tables.append(table := LiveTable(crowd.rng, delays))
                for seat, url in enumerate(urls):
                    page = LivePage.open(session, url, listener=partial(table.hear, seat))
                    table.pages.append(await stack.enter_async_context(page))
                playing.append(group.create_task(table.play()))
            gc.disable()  # or the players' own pauses would count against the bot
            stack.callback(gc.enable)
            stack.push_async_callback(bot.kill)  # or each socket would be waited for in turn
            await asyncio.sleep(WARM_UP_SECONDS)
            delays.clear()
            before, memory = totals(), []
            for _ in range(round(seconds)):
                await asyncio.sleep(1)
                memory.append(bot.megabytes())
            moves, cpu, calls, took = (b - a for a, b in zip(before, totals(), strict=True))
            for task in playing:
                task.cancel()
        marks = statistics.quantiles(delays, n=100)
        print(f"At the live table: {moves} moves in {took:.0f} s")
        print(f"  API calls a move {calls / moves:.2f}, 429s {counts.of(status=429)}")
        print(f"  CPU a move {cpu / moves * 1000:.1f} ms, memory at most {max(memory):.0f} MB")
        shown = ", ".join(f"p{mark} {marks[mark - 1]:.3f} s" for mark in (50, 95, 99))
        print(f"  a move reaches all four: {shown}")
        print(f"  turns lost {bot.log.count('ran out of time')}")
        return cpu / moves


async def page(_seconds):
    """A first visit in Chromium, on slow 4G. Needs `chromium` on the PATH."""
    async with with_live_table(1) as (_, _, (urls,)), async_playwright() as playwright:
        url = await _with_cards(urls)
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        loads = [await _first_visit(browser, url) for _ in range(PAGE_LOADS)]
        await browser.close()
    times, sent, unpacked = zip(*loads, strict=True)
    print(f"The page: {max(sent) / 1000:.0f} KB sent, {max(unpacked) / 1000:.0f} KB unpacked")
    print(f"  the hand shows in {statistics.median(times):.2f} s, and {max(times):.2f} at most")


async def _with_cards(urls):
    async with aiohttp.ClientSession() as session:
        for url in urls:
            async with LivePage.open(session, url) as seat:
                if seat.state["hand"]:
                    return url
    raise RuntimeError("the seeded game is over")


async def _first_visit(browser, url):
    async with await browser.new_page(viewport={"width": 360, "height": 640}) as tab:
        tools = await tab.context.new_cdp_session(tab)
        await tools.send("Network.enable")
        await tools.send("Network.emulateNetworkConditions", {"offline": False, **SLOW_4G})
        await tab.add_init_script(
            """window.shownAt = new Promise((resolve) => new MutationObserver(() => {
                if (!document.querySelector("[data-hand] [data-card]")) return;
                requestAnimationFrame(() => resolve(performance.now() / 1000));
            }).observe(document, { childList: true, subtree: true }))"""
        )
        await tab.goto(url)
        shown_at = await tab.evaluate("shownAt")
        files = await tab.evaluate(
            "performance.getEntries().map((e) => [e.transferSize ?? 0, e.decodedBodySize ?? 0])"
        )
    return shown_at, *map(sum, zip(*files, strict=True))
