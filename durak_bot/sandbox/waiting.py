"""Time, and waiting for something to change."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Long enough for a loaded machine; a test that passes never waits this long.
PATIENCE = 30.0


class Clock:
    """Real time, plus whatever a test has skipped."""

    def __init__(self) -> None:
        self.skipped = 0.0

    def now(self) -> float:
        return time.monotonic() + self.skipped

    def date(self) -> int:
        return int(time.time() + self.skipped)


class Signal:
    """Wakes everyone who is waiting, and costs next to nothing when nobody is."""

    def __init__(self) -> None:
        self._waiters: set[asyncio.Future[None]] = set()

    def fire(self) -> None:
        while self._waiters:
            waiter = self._waiters.pop()
            if not waiter.done():
                waiter.set_result(None)

    def wait(self) -> asyncio.Future[None]:
        """The next firing, counted from this call rather than from the `await`."""
        waiter: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._waiters.add(waiter)
        waiter.add_done_callback(self._waiters.discard)
        return waiter

    async def until(self, predicate: Callable[[], T | None], timeout: float | None) -> T:
        async with asyncio.timeout(timeout):
            while not (value := predicate()):
                await self.wait()
        return value
