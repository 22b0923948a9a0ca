"""Waiting for one of the bot's own connections. A long line is load, and a stuck one a fault."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from .errors import StoreUnavailable, transient_errors

_SLACK = 0.01  # a timer may ring a moment early


class Line:
    def __init__(self, places: int, patience: float) -> None:
        """Whoever waits gives up once nobody has been served for `patience` seconds."""
        self._places = asyncio.Semaphore(places)
        self._patience = patience
        self._served_at = -math.inf

    @property
    def is_busy(self) -> bool:
        return self._places.locked()

    @property
    def is_stuck(self) -> bool:
        return asyncio.get_running_loop().time() >= self._served_at + self._patience

    @asynccontextmanager
    async def turn(self, is_patient: bool = False) -> AsyncIterator[None]:
        await (self._wait() if self.is_busy and not is_patient else self._places.acquire())
        is_served = True
        try:
            with transient_errors():
                yield
        except StoreUnavailable:
            is_served = False
            raise
        finally:
            if is_served:
                self._served_at = asyncio.get_running_loop().time()
            self._places.release()

    async def _wait(self) -> None:
        loop = asyncio.get_running_loop()
        async with asyncio.timeout(None) as limit:
            timers: list[asyncio.TimerHandle] = []
            timers.append(loop.call_later(self._patience + _SLACK, self._look, limit, timers))
            try:
                await self._places.acquire()
            finally:
                timers.pop().cancel()

    def _look(self, limit: asyncio.Timeout, timers: list[asyncio.TimerHandle]) -> None:
        """As a closure it would be a cycle, and collecting those pauses every game."""
        loop = asyncio.get_running_loop()
        if self.is_stuck:
            limit.reschedule(loop.time())
        else:
            again_at = self._served_at + self._patience + _SLACK
            timers[0] = loop.call_at(again_at, self._look, limit, timers)
