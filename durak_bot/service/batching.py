"""Making moves together under load. They then share one commit, and the processor's caches."""

import asyncio

from .presence import Presence

# Below so many live tables, nothing waits.
FEWEST_TABLES = 50
SECONDS_A_TABLE, LONGEST_SECONDS = 0.0002, 0.07


class Batching:
    def __init__(self, presence: Presence) -> None:
        self._presence = presence
        self._next: asyncio.Event | None = None

    async def wait(self) -> None:
        """Until the next batch begins."""
        if (tables := self._presence.series_in_sight) < FEWEST_TABLES:
            return
        if self._next is None:
            self._next, loop = asyncio.Event(), asyncio.get_running_loop()
            loop.call_later(min(tables * SECONDS_A_TABLE, LONGEST_SECONDS), self._begin, self._next)
        await self._next.wait()

    def _begin(self, batch: asyncio.Event) -> None:
        self._next = None
        batch.set()
