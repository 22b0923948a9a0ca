"""Everybody at once: pages that come back, commands, and a restart with many slow games."""

import asyncio
import random
import statistics
import time
from contextlib import AsyncExitStack, suppress
from itertools import cycle, islice

import aiohttp
from sqlalchemy import update

from durak_bot.chat.presentation import Presentation
from durak_bot.chat.sending.plan import places
from durak_bot.host.process import allow_open_files
from durak_bot.language.words import words_for
from durak_bot.live.limits import SocketLimits
from durak_bot.rules import Rules
from durak_bot.sandbox import Limits
from durak_bot.service.actions import Service
from durak_bot.service.timing import Timing
from durak_bot.store import Database, schema, screens
from durak_bot.store.screens import ScreenRow
from durak_bot.table import starting
from durak_bot.table.clock import Pace
from durak_bot.table.seats import Person, Seat
from durak_bot.table.venue import Origin
from simulation.live_players import LivePage
from simulation.players import hand, is_asked, moves

from .live import with_live_table
from .measuring import durak

TABLES, CROWD, SLOW_GAMES = 500, 2000, 10_000
MOST_SOCKETS = SocketLimits().sockets
DAY = 24 * 3600


async def reconnect(_seconds):
    """All limits on, 2,000 pages sign in together, as after a restart. Then one too many comes."""
    allow_open_files(2 * MOST_SOCKETS)
    async with with_live_table(TABLES) as (bot, _, addresses), AsyncExitStack() as stack:
        session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        await stack.enter_async_context(session)
        began, tries = time.monotonic(), []

        async def come_back(url):
            """As the page does, if it is cut off."""
            while True:
                tries.append(url)
                with suppress(aiohttp.ClientError, ConnectionError):
                    if (await stack.enter_async_context(LivePage.open(session, url))).state:
                        return time.monotonic() - began
                await asyncio.sleep(random.uniform(0.1, 0.4))

        waits = await asyncio.gather(*(come_back(url) for urls in addresses for url in urls))
        print(f"{len(waits)} pages, {len(tries)} tries: the last is in after {max(waits):.1f} s")
        more = cycle(url for urls in addresses for url in urls)
        await asyncio.gather(*map(come_back, islice(more, MOST_SOCKETS - len(waits))))
        began = time.monotonic()
        async with LivePage.open(session, next(more)) as page:
            took = time.monotonic() - began
        await bot.kill()
        print(f"  page {MOST_SOCKETS + 1} is told in {took:.3f} s: {page.farewell['text']}")
        print(f"  turns lost {bot.log.count('ran out of time')}")


async def commands(_seconds):
    """All limits on, 10 tables play while 2,000 people who have just tapped send /games."""
    refusal = words_for("en").plain("no-try-again")
    async with durak(10, Limits()) as (crowd, _):
        await crowd.dealt()
        people = [crowd.tg.add_user("Player", started=True) for _ in range(CROWD)]
        keys = [person.say(person.chat, "A message to tap") for person in people]
        await asyncio.gather(
            *(p.tap_data(m, "old").wait(120) for p, m in zip(people, keys, strict=True))
        )
        async with crowd.playing(3):
            began = time.monotonic()
            for person in people:
                person.say(person.chat, "/games")
            for person in people:
                await person.chat.until(lambda chat=person.chat: chat.bot_messages, timeout=600)
        took, answers = time.monotonic() - began, crowd.timings.answers
    refused = sum(refusal in person.chat.last.text for person in people)
    print(f"{CROWD} commands answered in {took:.0f} s, {refused} of them refused")
    p95 = statistics.quantiles(answers, n=20)[-1]
    print(f"  {len(answers)} taps meanwhile: answer p95 {p95:.3f} s, most {max(answers):.3f} s")


async def restart(_seconds):
    """All limits on, a move just after a start with 10,000 slow games and two days down."""
    async with durak(1, Limits()) as (crowd, bot):
        await crowd.dealt()
        while not any(map(is_asked, crowd.tables[0].people)):  # a pass may be due first
            await asyncio.sleep(0.1)
        await asyncio.sleep(3)
        await bot.stop()
        await _add_slow_games(bot.settings["database_url"])
        await bot.start()
        while bot.log.count("is running") < 2:
            await asyncio.sleep(0.01)
        mover = next(filter(is_asked, crowd.tables[0].people))
        before, began = hand(mover).content, time.monotonic()
        mover.tap(hand(mover), moves(hand(mover))[0])
        await mover.chat.until(lambda: hand(mover).content is not before, timeout=300)
        print(f"After a restart, the mover's hand came in {time.monotonic() - began:.2f} s")


async def _add_slow_games(url):
    """Their hands were sent, but they are not yet noted as quiet, which is the worst case."""
    then = time.time() - 2 * DAY

    async def add(work):
        for number in range(SLOW_GAMES):
            seats = [Seat(k, Person(10**12 + 2 * number + k, "P", reachable=True)) for k in (0, 1)]
            table = starting.start(seats, Rules(), Pace.DAY, None, Origin.QUEUE, then, work.rng)
            table = await work.save(table)
            rows = [
                ScreenRow(table.id, slot, place.chat_id, 1, version=place.version, turn_id=1)
                for slot, place in places(table, Presentation()).items()
            ]
            await screens.save(work.connection, rows)
        await work.connection.execute(update(schema.uptime).values(heard_at=then + 1))

    async with Database.open(url, is_patient=True) as database:
        await Service(database, Timing(), lambda: then).perform(add)
