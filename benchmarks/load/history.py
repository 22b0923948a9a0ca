"""What a long history costs."""

import statistics
import time
from collections import defaultdict
from contextlib import AsyncExitStack
from random import Random

from durak_bot.chat.features import statistics as screens
from durak_bot.language.words import words_for
from durak_bot.service.actions import Service, action
from durak_bot.service.people import stats
from durak_bot.service.timing import Timing
from durak_bot.service.tournaments import seasons
from durak_bot.store import Database
from durak_bot.table import flow

from .measuring import CHAT_LIMITS, durak, measure, stage
from .seeding import deal, multiply_history, seed_games

SIZES = 1000, 100_000
SAMPLES = 300


async def history(seconds):
    """The load of `speed`, on databases with 1,000 and 100,000 finished games."""
    figures = []
    for games in SIZES:
        async with durak(100, CHAT_LIMITS, history=games) as (crowd, bot):
            figures.append((await measure(crowd, bot, 3, seconds, warm_up=15)).cpu_a_move)
        print(f"{games} finished games: CPU a move {1000 * figures[-1]:.1f} ms")
    print(f"Ratio: {figures[1] / figures[0]:.2f}")


async def counting(_seconds):
    """A game's end and /top on those two databases, in turn, so that both meet the same noise."""
    async with stage(100, CHAT_LIMITS) as (crowd, folder), AsyncExitStack() as stack:
        services, times = {}, defaultdict(list)
        for games in SIZES:
            await seed_games(path := folder / f"{games}.db", crowd, to_the_end=True)
            multiply_history(path, games)
            database = await stack.enter_async_context(Database.open(str(path)))
            services[games] = Service(database, Timing(), rng=Random(1))
        for sample in range(SAMPLES):
            company = crowd.tables[sample % len(crowd.tables)]
            for games in SIZES if sample % 2 else reversed(SIZES):
                times["A game's end", games].append(await _time_of_end(services[games], company))
                times["/top", games].append(await _time_of_top(services[games], company.group.id))
    for name in ("A game's end", "/top"):
        few, many = (1000 * statistics.median(times[name, games]) for games in SIZES)
        print(f"{name}: {few:.2f} ms and {many:.2f} ms at the median, ratio {many / few:.2f}")


async def _time_of_end(service, company):
    """Of the action that makes the last move, and so counts and rates the game."""
    table_id = (await service.perform(lambda work: deal(work, company))).id
    position, move = await service.perform(_play_all_but_the_last_move(table_id))

    async def finish(work):
        await work.save(
            flow.play(await work.table(table_id), position, move, work.play_time, work.rng)
        )

    started = time.perf_counter()
    await service.perform(finish)
    return time.perf_counter() - started


@action
async def _play_all_but_the_last_move(work, table_id):
    table = await work.table(table_id)
    while True:
        position = table.game.waiting_for[0]
        move = flow.quick_move(table, position, work.rng)
        if not (after := flow.play(table, position, move, work.play_time, work.rng)).is_open:
            await work.save(table)
            return position, move
        table = after


async def _time_of_top(service, group_id):
    """Of reading and writing out all three pages."""
    words, started = words_for("en"), time.perf_counter()
    screens.top_fools(words, await stats.top(service, group_id))
    screens.top_rated(words, await stats.top_rated(service, group_id))
    screens.top_of_season(words, await seasons.season(service, group_id))
    return time.perf_counter() - started
