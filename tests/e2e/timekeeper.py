"""The `clock` fixture: the bot's time stands still until a test moves it."""

import math
import time

import pytest

from durak_bot import app
from durak_bot.service import hearing
from durak_bot.service.timing import Timing
from durak_bot.service.work import Changes, Service
from durak_bot.store import tables
from tests.e2e.world import eventually

REAL_PACE = Timing(computer_delay=0)


class Clock:
    def __init__(self, world):
        self._world = world
        self._now = time.time()

    def __call__(self):
        # No two readings are equal, as with a real clock.
        self._now += 1e-5
        return self._now

    def jump(self, seconds):
        self._now += seconds

    def wake(self):
        """The bot sleeps in real time, so it has to be told to look at its deadlines."""
        for listener in self._world.bot.service.listeners:
            listener(Changes(clock_due_at=0.0))

    async def settle(self):
        """Wait until the bot has done all that is due."""
        world = self._world

        async def nothing_is_due():
            await world.quiet()
            async with world.bot.service.database.read() as connection:
                due = await tables.next_due(connection, "clock_due_at", 1)
                due += await tables.next_due(connection, "computer_due_at", 1)
            return all(at > self() for _, at in due)

        await eventually(nothing_is_due)
        await world.quiet()
        await world.bot.duty.sender.ledger.flush()

    async def run(self, *stretches):
        """Let each stretch of seconds pass, with the bot acting after each."""
        await self.settle()
        for seconds in stretches:
            self.jump(seconds)
            self.wake()
            await self.settle()


@pytest.fixture
def clock(world, monkeypatch):
    """Also sets the real pace: 60 seconds a turn and 20 a throw-in."""
    clock = Clock(world)
    monkeypatch.setattr(hearing, "LONGEST_SILENCE_SECONDS", math.inf)
    world.bot.service.clock, world.bot.service.timing = clock, REAL_PACE

    def service_after_restart(database, _timing, **options):
        return Service(database, REAL_PACE, clock, **options)

    monkeypatch.setattr(app, "Service", service_after_restart)
    return clock
