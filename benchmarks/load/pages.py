"""The page on a slow connection, and on a slow phone. Needs `chromium` on the PATH."""

import asyncio
import shutil
import statistics

import aiohttp
from playwright.async_api import async_playwright

from simulation.live_players import LivePage

from .live import with_live_table

# Lighthouse's "slow 4G": a round trip in milliseconds, and bytes a second.
SLOW_4G = {"latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
PAGE_LOADS = 9
PHONE = {"width": 360, "height": 640}
GAMES, CPU_SLOWDOWN, FRAME_MS = 9, 4, 1000 / 60
# The times between frames while any card flies, and how long the cards waited to set off.
TIME_FRAMES = """() => { window.timing = new Promise((resolve) => {
    const gaps = [];
    let last = performance.now(), isOver = false, flew = false, waited = 0;
    setTimeout(() => (isOver = true), 2500);
    const tick = (now) => {
        const states = document.getAnimations().map((flight) => flight.playState);
        if (flew) gaps.push(now - last);
        else if (states.length && !gaps.length) waited += now - last;
        [last, flew] = [now, states.includes("running")];
        if (isOver) resolve([gaps, waited]);
        else requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
})}"""


async def page(_seconds):
    """A first visit in Chromium, on slow 4G."""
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
    async with await browser.new_page(viewport=PHONE) as tab:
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


async def frames(_seconds):
    """The frames that a deal and a take drop, with the CPU slowed four times."""
    gaps = {"deal": [], "take": []}
    async with with_live_table(1) as (bot, crowd, _), async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for number in range(GAMES):
            person = crowd.tg.add_user(f"Player {number}", started=True)
            async with await browser.new_page(viewport=PHONE) as tab:
                await tab.goto(person.launch(bot.settings["live_url"]))
                await _deal_and_take(tab, gaps)
        await browser.close()
    for what, runs in gaps.items():
        times, wait = [gap for run, _ in runs for gap in run], statistics.median(w for _, w in runs)
        due = sum(max(1, round(gap / FRAME_MS)) for gap in times)
        print(f"A {what} drops {1 - len(times) / due:.1%} of {due} frames, after {wait:.0f} ms")


async def _deal_and_take(tab, gaps):
    async def timed(key):
        await key.wait_for()
        await asyncio.sleep(1)
        box = await key.bounding_box()
        await tab.evaluate(TIME_FRAMES)
        await tab.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        return await tab.evaluate("timing")

    tools = await tab.context.new_cdp_session(tab)
    await tools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWDOWN})
    gaps["deal"].append(await timed(tab.locator('[data-action="play-computer"]')))
    take, offers = tab.locator('[data-action="take"]'), '[data-action="pass"], [data-playable]'
    while not await take.count():
        if await tab.locator(offers).count():
            await tab.locator(offers).last.dispatch_event("click")
        await asyncio.sleep(1)
    gaps["take"].append(await timed(take))
