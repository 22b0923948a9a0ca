"""Setting a bot and its players up, and measuring them."""

import asyncio
import gc
import random
import statistics
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from pathlib import Path

import aiohttp

from durak_bot.sandbox import Limits, Sandbox
from simulation.harness import BotProcess, Postgres

from .crowd import Crowd, Timings
from .seeding import multiply_history, seed_games

LATENCY = 0.05
on_postgres = ContextVar("on_postgres", default=False)
tables_wanted = ContextVar("tables_wanted", default=None)
pass_delay = ContextVar("pass_delay", default=0)  # with none, the pace is the players' own
CHAT_LIMITS = Limits(overall_per_second=0)


@dataclass
class Run:
    timings: Timings
    seconds: float
    cpu: float
    megabytes: list
    calls: int
    floods: int

    @property
    def cpu_a_move(self):
        return self.cpu / self.timings.moves

    def report(self, title):
        timings = self.timings
        print(f"{title}: {timings.moves} moves in {self.seconds:.0f} s")
        print(f"  API calls a move {self.calls / timings.moves:.1f}, 429s {self.floods}")
        print(f"  CPU a move {self.cpu_a_move * 1000:.1f} ms")
        half = len(self.megabytes) // 2
        early, late = max(self.megabytes[:half]), max(self.megabytes[half:])
        print(f"  memory at most {early:.0f} MB in the first half, {late:.0f} MB in the second")
        for name, samples in (
            ("mover's hand", timings.mover),
            ("  where the chat's budget allows", timings.mover_within_budget),
            ("next player's hand", timings.next_player),
        ):
            p50, p95 = statistics.median(samples), statistics.quantiles(samples, n=20)[-1]
            print(f"  {name}: p50 {p50:.3f} s, p95 {p95:.3f} s ({p95 / LATENCY:.1f} latencies)")
        print(f"  furthest behind {max(timings.behind):.1f} s, turns lost {timings.lost_turns}")


@asynccontextmanager
async def stage(tables, limits):
    async with Sandbox(limits=limits, latency=LATENCY, log_calls=False, keep_history=False) as tg:
        with tempfile.TemporaryDirectory(prefix="durak-load-") as folder:
            yield Crowd(tg, tables, random.Random(1)), Path(folder)


async def drop_updates(tg):
    """The seeded groups have greeted the bot already."""
    url = f"{tg.url}/bot{tg.token}/deleteWebhook"
    async with aiohttp.request("POST", url, json={"drop_pending_updates": True}) as reply:
        reply.raise_for_status()


def database_for(stack, folder):
    return stack.enter_context(Postgres()).url if on_postgres.get() else folder / "durak.db"


@asynccontextmanager
async def durak(tables, limits, history=0, **settings):
    async with stage(tables, limits) as (crowd, folder), AsyncExitStack() as stack:
        url = database_for(stack, folder)
        settings["database_url"] = str(url)
        if history:
            await seed_games(url, crowd, to_the_end=True)
            multiply_history(url, history)
        await seed_games(url, crowd)
        await drop_updates(crowd.tg)
        for table in crowd.tables:
            table.watched.append(table.group)
        settings.setdefault("computer_delay_seconds", pass_delay.get())
        settings.setdefault("limit_overall_per_second", limits.overall_per_second)
        async with BotProcess(crowd.tg, folder, **settings) as bot:
            yield crowd, bot
            if "ERROR" in bot.log:
                sys.exit(bot.log)


async def measure(crowd, bot, interval, seconds, warm_up):
    counts = crowd.tg.counts
    async with crowd.playing(interval):
        await crowd.dealt()
        gc.freeze()  # or the sandbox's own pauses would count against the bot
        await asyncio.sleep(warm_up)
        timings = crowd.timings = Timings(lost_turns=crowd.timings.lost_turns)
        cpu, calls, started, memory = bot.cpu_seconds(), counts.of(), time.monotonic(), []
        while time.monotonic() - started < seconds:
            await asyncio.sleep(1)
            memory.append(bot.megabytes())
        timings.behind.append(crowd.oldest_unshown())
        crowd.timings = Timings()
        cpu, calls = bot.cpu_seconds() - cpu, counts.of() - calls
        return Run(timings, time.monotonic() - started, cpu, memory, calls, counts.of(status=429))
