"""Tables of people who move at a steady pace, and time what they see."""

import asyncio
import time
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial

from simulation.players import hand, is_asked, is_last_hand, pick

SEATS = 4
SECOND_TAP_SECONDS = 1.0


@dataclass
class Timings:
    moves: int = 0
    mover: list = field(default_factory=list)
    mover_within_budget: list = field(default_factory=list)
    next_player: list = field(default_factory=list)
    answers: list = field(default_factory=list)
    behind: list = field(default_factory=list)
    lost_turns: int = 0


class Crowd:
    def __init__(self, tg, count, rng):
        self.tg = tg
        self.rng = rng
        self.timings = Timings()
        self.tables = [Table(self, number) for number in range(count)]

    async def dealt(self):
        for table in self.tables:
            for person in table.people:
                await person.chat.until(partial(hand, person), timeout=600)

    @asynccontextmanager
    async def playing(self, interval):
        async with asyncio.TaskGroup() as group:
            tasks = [group.create_task(table.play(interval)) for table in self.tables]
            yield
            for task in tasks:
                task.cancel()

    def oldest_unshown(self):
        """Seconds since the oldest move that some screen does not show yet; 0 if there is none."""
        now = time.monotonic()
        return max((now - at for table in self.tables for at in table.unshown.values()), default=0)


class Table:
    def __init__(self, crowd, number):
        self.crowd = crowd
        tg = crowd.tg
        self.people = [tg.add_user(f"Player {number}{c}", started=True) for c in "ABCD"[:SEATS]]
        self.group = tg.add_group(f"Group {number}", self.people)
        self.group.add_bot()
        self.watched = [person.chat for person in self.people]
        self.unshown = {}  # chat: the time of the oldest move that it does not show
        self._shown_at = {}
        self._changed = asyncio.Event()
        self._movers = {}  # who awaits a new hand: since when, and whether their chat had budget
        self._waiting_for_next = None
        for person in self.people:
            person.chat.listen(partial(self._saw, person, person.chat))
        self.group.listen(partial(self._saw, None, self.group))

    async def play(self, interval):
        rng = self.crowd.rng
        next_at = time.monotonic() + rng.uniform(0, interval)
        while True:
            await asyncio.sleep(next_at - time.monotonic())
            person = await self._until(self._who_acts)
            next_at = max(next_at, time.monotonic()) + interval * rng.uniform(0.75, 1.25)
            await (self._move(person) if is_asked(person) else self._rematch())

    def _who_acts(self):
        if all(is_last_hand(hand(person)) for person in self.people):
            return self.people[0]
        return next((p for p in self.people if is_asked(p) and p not in self._movers), None)

    async def _move(self, person):
        button = pick(hand(person), self.crowd.rng)
        while not button.data.startswith("m:"):
            before = hand(person).content
            person.tap(hand(person), button)
            await self._until(lambda before=before: hand(person).content is not before)
            await asyncio.sleep(SECOND_TAP_SECONDS)
            if not is_asked(person):
                return
            button = pick(hand(person), self.crowd.rng)
        now = time.monotonic()
        self._movers[person] = now, now - self._shown_at.get(person.chat, 0) > 1
        self._waiting_for_next = now
        # A pass need not change what the others see.
        if not button.data.endswith("pass"):
            for chat in self.watched:
                self.unshown.setdefault(chat, now)
        answer = await person.tap(hand(person), button).wait(600)
        self.crowd.timings.answers.append(time.monotonic() - now)
        self.crowd.timings.moves += not answer.text

    async def _rematch(self):
        self._waiting_for_next = None
        for person in self.people:
            await person.tap(hand(person), "Rematch").wait(600)
        await self._until(lambda: any(map(is_asked, self.people)))
        await asyncio.sleep(SECOND_TAP_SECONDS)

    async def _until(self, check):
        while not (value := check()):
            self._changed.clear()
            await self._changed.wait()
        return value

    def _saw(self, person, chat, event, message):
        if event == "deleted" or not message.from_bot or not (person or message.photo):
            return
        now, timings = time.monotonic(), self.crowd.timings
        self._shown_at[chat] = now
        # What arrives sooner than a round trip after a tap was sent before it.
        if chat in self.unshown and now - self.unshown[chat] >= self.crowd.tg.latency:
            timings.behind.append(now - self.unshown.pop(chat))
        if person in self._movers:
            tapped_at, had_budget = self._movers.pop(person)
            timings.mover.append(now - tapped_at)
            if had_budget:
                timings.mover_within_budget.append(now - tapped_at)
        if person and self._waiting_for_next and is_asked(person):
            timings.next_player.append(now - self._waiting_for_next)
            self._waiting_for_next = None
        timings.lost_turns += bool(person) and "⏰ Time ran out. You" in message.text
        self._changed.set()
