"""The real bot as its own process, on the sandbox with 50 ms of latency, at four-player tables."""

import argparse
import asyncio
import json
import sys
import time
from pathlib import Path

import uvloop

from durak_bot.sandbox import Limits
from simulation.harness import BotProcess
from simulation.players import play_by_ear

from .bursts import commands, reconnect, restart
from .history import counting, history
from .live import live, workers
from .measuring import CHAT_LIMITS, durak, measure, on_postgres, pass_delay, stage, tables_wanted
from .pages import frames, page
from .strains import erasure, flood, slow_disk
from .watchers import watchers


async def speed(seconds, tables=100):
    """100 tables, a move every 3 s, limits per chat only; against the baseline."""
    async with stage(tables, CHAT_LIMITS) as (crowd, folder):
        seats = [[person.id for person in table.people] for table in crowd.tables]
        (folder / "tables.json").write_text(json.dumps(seats))
        command = sys.executable, str(Path(__file__).with_name("baseline.py")), "tables.json"
        async with BotProcess(crowd.tg, folder, command) as bot:
            baseline = await measure(crowd, bot, 3, seconds, warm_up=5)
    baseline.report("Baseline")
    async with durak(tables, CHAT_LIMITS) as (crowd, bot):
        run = await measure(crowd, bot, 3, seconds, warm_up=15)
    run.report("Durak bot")
    print(f"CPU a move: {run.cpu_a_move / baseline.cpu_a_move:.2f} times the baseline's")


async def light(seconds):
    """The same with 25 tables, where the baseline has CPU to spare."""
    await speed(seconds, tables=25)


async def limits(seconds):
    """All limits on, 50 tables, a move every 5 s."""
    async with durak(50, Limits()) as (crowd, bot):
        (await measure(crowd, bot, 5, 2 * seconds, warm_up=20)).report("All limits on")


async def overload(seconds):
    """All limits on and ten times that load; then nobody taps until every screen has caught up."""
    async with durak(500, Limits()) as (crowd, bot):
        (await measure(crowd, bot, 5, 3 * seconds, warm_up=10)).report("Ten times the load")
        started = time.monotonic()
        while crowd.oldest_unshown():
            await asyncio.sleep(0.5)
        print(f"  every screen caught up {time.monotonic() - started:.0f} s after the last tap")


async def idle(seconds):
    """100 games that wait for a move."""
    async with durak(100, CHAT_LIMITS, turn_seconds=3600, throw_in_seconds=3600) as (crowd, bot):
        await crowd.dealt()
        await asyncio.sleep(45)  # until all that the start set off is done
        cpu = bot.cpu_seconds()
        await asyncio.sleep(seconds)
        print(f"Idle: {(bot.cpu_seconds() - cpu) / seconds:.2%} of a core")


async def by_ear(_seconds):
    """All limits on, 10 games whose players look only when a message rings."""
    async with durak(10, Limits()) as (crowd, bot):
        await crowd.dealt()
        people = [person for table in crowd.tables for person in table.people]
        waits = await asyncio.gather(*(play_by_ear(person, crowd.rng, 900) for person in people))
        lost = bot.log.count("ran out of time")
    print(f"By ear: a table waited unawares for {max(waits):.1f} s at most, turns lost {lost}")


def main():
    every = (speed, light, limits, overload, history, idle, by_ear, flood, erasure, slow_disk)
    every += (counting, page, frames, watchers, workers, live, reconnect, commands, restart)
    parts = {part.__name__: part for part in every}
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.load",
        description=__doc__,
        epilog="\n".join(f"{name}: {part.__doc__}" for name, part in parts.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--seconds", type=float, default=60, help="the length of a measurement")
    parser.add_argument("--postgres", action="store_true", help="for the last four parts")
    parser.add_argument("--tables", type=int, help="for live and workers")
    parser.add_argument("--delay", type=float, default=0, help="COMPUTER_DELAY_SECONDS")
    options = parser.parse_args()
    pass_delay.set(options.delay)
    on_postgres.set(options.postgres)
    tables_wanted.set(options.tables)
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    for name in options.parts or parts:
        uvloop.run(parts[name](options.seconds))


main()
