"""CPU a move, for this checkout and others, all playing at the same time.

    python -m benchmarks.compare ../other-checkout

Each bot has a sandbox of its own, with 50 ms of latency and the limits per chat. Its tables are
opened by commands, so the other checkout may be any version whose dependencies are installed here.
With --live, each checkout seeds its own games, all limits are on, and everybody plays at the live
table.
"""

import argparse
import asyncio
import pickle
import random
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from types import SimpleNamespace

import uvloop

from durak_bot.host.process import allow_open_files
from durak_bot.sandbox import Limits, Sandbox
from simulation.harness import ROOT, BotProcess, free_port
from simulation.players import with_button

from .load.crowd import SEATS, Crowd, Timings
from .load.live_crowd import Side, addresses_of, measure_live
from .load.measuring import database_for, drop_updates, on_postgres, stage

SECONDS_A_MOVE = 2
WARM_UP_SECONDS = 10
SEED = """
import asyncio, pickle, sys
from benchmarks.load.seeding import seed_games
asyncio.run(seed_games(sys.argv[1], pickle.load(sys.stdin.buffer)))
"""


async def open_table(table) -> None:
    host, *guests = table.people
    for person in table.people:
        person.say(person.chat, "/start")
        await person.chat.until(lambda chat=person.chat: chat.last, timeout=120)
    host.say(table.group, "/durak")
    for guest in guests:
        guest.say(table.group, "/join")
    await table.group.until(lambda: with_button(table.group, "Deal"))
    host.say(table.group, "/deal")


async def start(
    stack: AsyncExitStack, checkout: Path, tables: int, delay: float
) -> tuple[Crowd, BotProcess]:
    limits = Limits(overall_per_second=0)
    tg = Sandbox(limits=limits, latency=0.05, log_calls=False, keep_history=False)
    crowd = Crowd(await stack.enter_async_context(tg), tables, random.Random(1))
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="durak-compare-")))
    command = sys.executable, str(checkout / "bot.py")
    bot = BotProcess(tg, folder, command, limit_overall_per_second=0, computer_delay_seconds=delay)
    await stack.enter_async_context(bot)
    await asyncio.gather(*map(open_table, crowd.tables))
    await crowd.dealt()
    return crowd, bot


async def compare(
    checkouts: list[Path], tables: int, seconds: float, delay: float
) -> list[tuple[int, float]]:
    """The moves that each made, and its CPU seconds a move."""
    async with AsyncExitStack() as stack:
        sides = [await start(stack, checkout, tables, delay) for checkout in checkouts]
        for crowd, _ in sides:
            await stack.enter_async_context(crowd.playing(SECONDS_A_MOVE))
        await asyncio.sleep(WARM_UP_SECONDS)
        before = [bot.cpu_seconds() for _, bot in sides]
        for crowd, _ in sides:
            crowd.timings = Timings()
        await asyncio.sleep(seconds)
        return [
            (crowd.timings.moves, (bot.cpu_seconds() - cpu) / crowd.timings.moves)
            for (crowd, bot), cpu in zip(sides, before, strict=True)
        ]


async def start_live(
    stack: AsyncExitStack, checkout: Path, tables: int, delay: float, seeded: asyncio.Barrier
) -> Side:
    crowd, folder = await stack.enter_async_context(stage(tables, Limits()))
    database = str(database_for(stack, folder))
    companies = [
        SimpleNamespace(
            group=SimpleNamespace(id=table.group.id, title=table.group.title),
            people=[SimpleNamespace(id=person.id, name=person.name) for person in table.people],
        )
        for table in crowd.tables
    ]
    command = sys.executable, "-c", SEED, database
    told = pickle.dumps(SimpleNamespace(tables=companies, rng=random.Random(1)))
    await asyncio.to_thread(subprocess.run, command, input=told, cwd=checkout, check=True)
    await drop_updates(crowd.tg)
    await seeded.wait()  # or the clocks of the one that is ready first would run out
    url = f"http://127.0.0.1:{(port := free_port())}/live"
    settings = {"http_port": port, "live_url": url, "computer_delay_seconds": delay}
    settings["database_url"] = database
    bot = BotProcess(crowd.tg, folder, (sys.executable, str(checkout / "bot.py")), **settings)
    await (await stack.enter_async_context(bot)).is_running()
    return Side([bot], crowd, addresses_of(crowd, url))


async def compare_live(
    checkouts: list[Path], tables: int, seconds: float, delay: float
) -> list[tuple[int, float]]:
    allow_open_files(3 * SEATS * tables * len(checkouts))
    async with AsyncExitStack() as stack:
        seeded = asyncio.Barrier(len(checkouts))
        starting = (start_live(stack, each, tables, delay, seeded) for each in checkouts)
        sides = await asyncio.gather(*starting)
        return [(run.moves, run.cpu_a_move) for run in await measure_live(sides, seconds)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("others", nargs="+", type=Path, metavar="CHECKOUT")
    parser.add_argument("--tables", type=int, default=30, help="each; default: %(default)s")
    parser.add_argument("--seconds", type=float, default=180, help="default: %(default)s")
    parser.add_argument("--delay", type=float, default=1.5, help="0 makes automatic passes at once")
    parser.add_argument("--live", action="store_true", help="at the live table")
    parser.add_argument("--postgres", action="store_true", help="with --live")
    options = parser.parse_args()
    on_postgres.set(options.postgres)
    checkouts = [ROOT, *(path.resolve() for path in options.others)]
    play = compare_live if options.live else compare
    figures = uvloop.run(play(checkouts, options.tables, options.seconds, options.delay))
    for checkout, (moves, cpu) in zip(checkouts, figures, strict=True):
        print(f"{checkout}: {moves} moves, {cpu * 1000:.2f} ms of CPU a move")
        print(f"  this checkout takes {figures[0][1] / cpu:.2f} times that")


if __name__ == "__main__":
    main()
