"""What a crowd of watchers costs the players of one table. As a program, it is that crowd."""

import asyncio
import gc
import os
import statistics
import sys
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import aiohttp

from durak_bot.host.process import allow_open_files
from durak_bot.service.tickets import Tickets
from simulation.live_players import LivePage

from .live import with_live_table
from .live_crowd import LiveTable

WATCHERS, INTERVAL, TURNS, SETTLING_SECONDS = 500, 0.4, 3, 2


async def watchers(seconds):
    """All limits on, one live table, a move every 0.4 s: by turns alone and with 500 watchers."""
    delays, found, frames = [], {False: [], True: []}, []
    async with with_live_table(1) as (bot, crowd, (urls,)), AsyncExitStack() as stack:
        link = f"{bot.settings['live_url']}?table={Tickets(crowd.tg.token).issue('watch', 1)}"
        others = [crowd.tg.add_user(f"Watcher {n}").launch(link) for n in range(WATCHERS)]
        session = await stack.enter_async_context(aiohttp.ClientSession())
        table = LiveTable(crowd.rng, delays, INTERVAL)
        for seat, url in enumerate(urls):
            page = LivePage.open(session, url, listener=partial(table.hear, seat))
            table.sit(seat, await stack.enter_async_context(page))
        gc.disable()  # or the players' own pauses would count against the bot
        stack.callback(gc.enable)
        stack.callback(asyncio.create_task(table.play()).cancel)
        for is_watched in (False, True) * TURNS:
            async with _watching(others if is_watched else [], frames):
                await asyncio.sleep(SETTLING_SECONDS)
                delays.clear()
                await asyncio.sleep(seconds * 2 / TURNS)
                found[is_watched] += delays
    marks = {key: statistics.quantiles(own, n=20) for key, own in found.items()}
    for is_watched, title in ((False, "Alone"), (True, f"With {WATCHERS} watchers")):
        p50, p95 = (1000 * marks[is_watched][mark] for mark in (9, 18))
        print(f"{title}: {len(found[is_watched])} moves, p50 {p50:.1f} ms, p95 {p95:.1f} ms")
    print(f"  the p95 is {marks[True][18] / marks[False][18]:.2f} times as long")
    print(f"  each watcher got {sum(frames) / WATCHERS:.0f} frames")


@asynccontextmanager
async def _watching(urls, frames):
    """In a process of their own, as their phones are not the players'."""
    crowd = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, stdin=PIPE, stdout=PIPE
    )
    crowd.stdin.write(" ".join(urls).encode() + b"\n")
    await crowd.stdout.readline()
    yield
    frames.append(int((await crowd.communicate(b"\n"))[0]))


async def _watch():
    urls, frames = input().split(), []
    allow_open_files(2 * WATCHERS)
    os.nice(19)
    async with AsyncExitStack() as stack:
        session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        await stack.enter_async_context(session)
        for url in urls:
            opening = LivePage.open(session, url, listener=lambda f: frames.append(f["type"]))
            if (await stack.enter_async_context(opening)).state is None:
                raise RuntimeError("a watcher was turned away")
        print(flush=True)
        await asyncio.to_thread(input)
        print(frames.count("state"), flush=True)


if __name__ == "__main__":
    asyncio.run(_watch())
