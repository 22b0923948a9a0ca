"""Tables of live players, and the page on a slow connection."""

import shutil
import statistics
from contextlib import asynccontextmanager

import aiohttp
from playwright.async_api import async_playwright

from durak_bot.host.process import allow_open_files
from durak_bot.sandbox import Limits
from simulation.harness import Postgres, free_port
from simulation.live_players import LivePage
from simulation.workers import two_workers

from .crowd import SEATS
from .live_crowd import Side, addresses_of, measure_live
from .measuring import drop_updates, durak, pass_delay, stage, tables_wanted
from .seeding import seed_games

# Lighthouse's "slow 4G": a round trip in milliseconds, and bytes a second.
SLOW_4G = {"latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
PAGE_LOADS = 9


@asynccontextmanager
async def with_live_table(tables, **settings):
    """Gives the bot, the crowd, and for each table the address that each of its people opens."""
    url = f"http://127.0.0.1:{(port := free_port())}/live"
    allow_open_files(3 * tables * SEATS)
    async with durak(tables, Limits(), http_port=port, live_url=url, **settings) as (crowd, bot):
        await bot.is_running()
        yield bot, crowd, addresses_of(crowd, url)


async def live(seconds):
    """All limits on, 1,000 tables of live players, a move every 5 s."""
    async with with_live_table(tables_wanted.get() or 1000) as (bot, crowd, addresses):
        (run,) = await measure_live([Side([bot], crowd, addresses)], seconds)
    run.report("One worker")


async def workers(seconds):
    """The same with 500 tables on two workers and PostgreSQL: pages on both, and on each alone."""
    for title, shares in (("both", (0, 1)), ("the sender", (0,)), ("the other", (1,))):
        async with stage(tables_wanted.get() or 500, Limits()) as (crowd, folder):
            with Postgres() as server:
                await seed_games(server.url, crowd)
                await _on_two_workers(title, shares, crowd, folder, server.url, seconds)


async def _on_two_workers(title, shares, crowd, folder, database_url, seconds):
    allow_open_files(3 * len(crowd.tables) * SEATS)
    await drop_updates(crowd.tg)
    settings = {"live_url": "http://127.0.0.1/live", "computer_delay_seconds": pass_delay.get()}
    async with two_workers(crowd.tg, folder, database_url, settings) as pair:
        ports = await pair.sender_first()
        urls = [f"http://127.0.0.1:{ports[share]}/live" for share in shares]
        bots = [pair.by_port[port] for port in ports]
        (run,) = await measure_live([Side(bots, crowd, addresses_of(crowd, *urls))], seconds)
    run.report(f"Pages on {title}; the sender's CPU comes first")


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
