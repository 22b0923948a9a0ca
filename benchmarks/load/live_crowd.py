"""Tables of live players who move at a steady pace, and time how soon a move reaches them all."""

import asyncio
import gc
import statistics
import time
from contextlib import AsyncExitStack
from functools import partial
from typing import NamedTuple

import aiohttp

from durak_bot.service.tickets import Tickets
from simulation.live_players import LivePage, move_request, pick_move

from .crowd import SEATS, Crowd

INTERVAL, WARM_UP_SECONDS = 5, 10
SIGN_INS_AT_ONCE = 20


class Side(NamedTuple):
    """The workers of one bot, and its players."""

    bots: list
    crowd: Crowd
    addresses: list


class LiveRun(NamedTuple):
    moves: int
    seconds: float
    cpu: list  # by worker
    megabytes: float
    delays: list
    calls: int
    floods: int
    lost_turns: int
    while_signing_in: tuple  # the last two, from before the measurement
    longest_stall: float  # of this process, after which the sandbox counts calls in a bunch

    @property
    def cpu_a_move(self):
        return sum(self.cpu) / self.moves

    def report(self, title):
        marks = statistics.quantiles(self.delays, n=100)
        shown = ", ".join(f"p{mark} {marks[mark - 1]:.3f} s" for mark in (50, 95, 99))
        each = " + ".join(f"{cpu / self.moves * 1000:.2f}" for cpu in self.cpu)
        print(f"{title}: {self.moves} moves in {self.seconds:.0f} s")
        print(f"  CPU a move {each} ms, a worker's memory at most {self.megabytes:.0f} MB")
        print(f"  a move reaches all four: {shown}")
        print(f"  API calls {self.calls}, 429s {self.floods}, turns lost {self.lost_turns}")
        print(
            "  before that, with pages still to come: 429s {}, turns lost {}".format(
                *self.while_signing_in
            )
        )
        print(f"  the sandbox and the players stalled for {self.longest_stall:.2f} s at most")


class LiveTable:
    def __init__(self, rng, delays, interval=INTERVAL):
        self._interval = interval
        self.pages, self.moves = [None] * SEATS, 0
        self._rng, self._delays = rng, delays
        self._unreached, self._sent_at = set(), 0.0
        self._news = asyncio.Event()

    def sit(self, seat, page):
        self.pages[seat] = page
        self._news.set()

    def hear(self, seat, frame):
        if frame["type"] != "state":
            return
        self._news.set()
        if seat in self._unreached:
            self._unreached.remove(seat)
            if not self._unreached:
                self._delays.append(time.monotonic() - self._sent_at)

    async def play(self):
        while not all(self.pages):
            self._news.clear()
            await self._news.wait()
        next_at = time.monotonic() + self._rng.uniform(0, self._interval)
        while True:
            await asyncio.sleep(next_at - time.monotonic())
            page = await self._whose_turn()
            next_at = time.monotonic() + self._interval * self._rng.uniform(0.75, 1.25)
            await self._move(page)

    async def _whose_turn(self):
        while True:
            self._news.clear()
            if all(page.state["result"] for page in self.pages):
                for page in self.pages:
                    await page.press("rematch")
            asked = next((page for page in self.pages if page.state["task"]), None)
            if asked and not self._unreached:
                return asked
            await self._news.wait()

    async def _move(self, page):
        move = pick_move(seen := page.state, self._rng)
        # A pass need not change what the others see.
        self._unreached = set() if move == "pass" else set(range(SEATS))
        self._sent_at = time.monotonic()
        request = move_request(seen, move)
        while (answer := await page.ask(request))["type"] == "later":
            request["id"] = answer["id"]
        if answer["type"] == "done":
            self.moves += 1
        elif page.state is seen:
            raise RuntimeError(answer)
        else:  # the turn ran out, which is counted from the bot's log
            self._unreached = set()


def addresses_of(crowd, *urls):
    """For each seeded table, what its people open. They take the `urls` in turn."""
    tickets = Tickets(crowd.tg.token)
    return [
        [
            person.launch(f"{urls[seat % len(urls)]}?table={tickets.issue('watch', number)}")
            for seat, person in enumerate(table.people)
        ]
        for number, table in enumerate(crowd.tables, 1)
    ]


async def measure_live(sides, seconds):
    """All sides play at the same time. Their bots are killed at the end."""
    async with AsyncExitStack() as stack:
        session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
        await stack.enter_async_context(session)
        gc.disable()  # or the pauses of the players and the sandbox would count against the bot
        stack.callback(gc.enable)
        delays = [[] for _ in sides]
        tables = [
            [LiveTable(side.crowd.rng, own) for _ in side.addresses]
            for side, own in zip(sides, delays, strict=True)
        ]
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(table.play()) for own in tables for table in own]
            playing.append(group.create_task(_note_stalls(stalls := [])))
            seated = zip(sides, tables, strict=True)
            await asyncio.gather(*(_sit_down(stack, session, *each) for each in seated))
            for bot in (bot for side in sides for bot in side.bots):
                stack.push_async_callback(bot.kill)  # or each socket would be waited for in turn
            await asyncio.sleep(WARM_UP_SECONDS)
            # Seeded games have no messages yet, and sending the first is no part of a move.
            for chat in (table.group for side in sides for table in side.crowd.tables):
                await chat.until(lambda chat=chat: chat.bot_messages, timeout=600)
            watching = (_watch(*each, seconds) for each in zip(sides, tables, delays, strict=True))
            runs = await asyncio.gather(*watching)
            for task in playing:
                task.cancel()
    return [LiveRun(*run, max(stalls)) for run in runs]


async def _note_stalls(stalls):
    while True:
        due_at = time.monotonic() + 0.1
        await asyncio.sleep(0.1)
        stalls.append(time.monotonic() - due_at)


async def _sit_down(stack, session, side, tables):
    door = asyncio.Semaphore(SIGN_INS_AT_ONCE)

    async def open_page(table, seat, url):
        async with door:
            while not table.pages[seat]:  # as the page does, if it is cut off
                opening = LivePage.open(session, url, listener=partial(table.hear, seat))
                if (page := await stack.enter_async_context(opening)).state:
                    table.sit(seat, page)

    # The newest first, as the bot sends their hands. Those start the clocks, and nobody taps them.
    seated = zip(tables[::-1], side.addresses[::-1], strict=True)
    await asyncio.gather(*(open_page(t, *seat) for t, urls in seated for seat in enumerate(urls)))


async def _watch(side, tables, delays, seconds):
    def totals():
        moves, calls = sum(t.moves for t in tables), side.crowd.tg.counts.of()
        return time.monotonic(), calls, moves, *(b.cpu_seconds() for b in side.bots)

    def mishaps():
        lost = sum(bot.log.count("ran out of time") for bot in side.bots)
        return side.crowd.tg.counts.of(status=429), lost

    early = mishaps()
    delays.clear()
    before, memory = totals(), []
    for _ in range(round(seconds / INTERVAL)):
        await asyncio.sleep(INTERVAL)
        memory += [bot.megabytes() for bot in side.bots]
    took, calls, moves, *cpu = (b - a for a, b in zip(before, totals(), strict=True))
    floods, lost = (b - a for a, b in zip(early, mishaps(), strict=True))
    return moves, took, cpu, max(memory), list(delays), calls, floods, lost, early
