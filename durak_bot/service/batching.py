"""Making moves together under load. They then share one commit, and the processor's caches.

Waking up for a message costs more than reading it. So while a batch gathers and there is nothing
else to do, the event loop is held, and it reads all that has come in one go.
"""

import asyncio
import sys
import time
from collections.abc import Callable

# Below so many live tables, nothing waits.
FEWEST_TABLES = 100
SECONDS_A_TABLE, LONGEST_SECONDS = 0.0002, 0.07
# The loop is idle if it uses next to no CPU for a moment. Windows tells that too coarsely.
_MOMENT_SECONDS = 0.002
_IDLE_CPU_SECONDS = 0 if sys.platform == "win32" else 0.0003


class Batching:
    def __init__(
        self,
        live_tables: Callable[[], int],
        awaits_database: Callable[[], bool],
        hold: Callable[[float], None] = time.sleep,
    ) -> None:
        self._live_tables, self._awaits_database, self._hold = live_tables, awaits_database, hold
        self._gathering: asyncio.Task[None] | None = None
        self._begins = asyncio.Event()

    async def wait(self) -> None:
        """Until the next batch begins."""
        if (tables := self._live_tables()) < FEWEST_TABLES:
            return
        if self._gathering is None or self._gathering.done():
            until = time.monotonic() + min(tables * SECONDS_A_TABLE, LONGEST_SECONDS)
            self._begins = asyncio.Event()
            self._gathering = asyncio.create_task(self._gather(until))
        await self._begins.wait()

    async def _gather(self, until: float) -> None:
        while time.monotonic() < until:
            used = time.thread_time()
            await asyncio.sleep(_MOMENT_SECONDS)
            if time.thread_time() - used < _IDLE_CPU_SECONDS and not self._awaits_database():
                self._hold(max(0, until - time.monotonic()))
                await asyncio.sleep(_MOMENT_SECONDS)  # the moves that have come join this batch
        self._begins.set()
