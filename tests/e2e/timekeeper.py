"""A clock for the bot that stands still until a test moves it."""

from durak_bot.service.timing import Timing
from durak_bot.store import tables, tournaments
from tests.e2e.world import eventually

REAL_PACE = Timing(computer_delay=0)


class Clock:
    def __init__(self, world):
        self._world = world
        self._now = world.now()

    def __call__(self):
        # No two readings are equal, as with a real clock.
        self._now += 1e-5
        return self._now

    def jump(self, seconds):
        self._now += seconds

    def wake(self):
        """The bot sleeps in real time, so it has to be told to look at its deadlines."""
        self._world.bot.service.alarms.ring()

    async def restart(self):
        """Until the bot has heard from Telegram, a jump would be time in which it was down."""
        await self._world.restart()
        source, started_at = self._world.bot.source, self()

        async def has_heard():
            return source.heard_at > started_at

        await eventually(has_heard)

    async def settle(self):
        """Wait until the bot has done all that is due."""
        world = self._world

        async def nothing_is_due():
            await world.quiet()
            async with world.bot.service.database.read() as connection:
                due = await tables.next_due(connection, "clock_due_at", 1)
                due += await tables.next_due(connection, "computer_due_at", 1)
                due += await tournaments.next_due(connection, 1)
            return all(at > self() for _, at in due)

        await eventually(nothing_is_due)
        await world.quiet()
        await world.bot.election.sender.log.flush()

    async def run(self, *stretches):
        """Let each stretch of seconds pass, with the bot acting after each."""
        await self.settle()
        for seconds in stretches:
            self.jump(seconds)
            self.wake()
            await self.settle()
