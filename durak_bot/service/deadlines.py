"""A loop that acts on whatever has come due. It sleeps until then, or until its alarm rings."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections import Counter
from contextlib import suppress

from durak_bot.store import Connection, StoreUnavailable
from durak_bot.table.refusals import Refusal

from .actions import Service
from .alarms import Alarm

log = logging.getLogger(__name__)

BATCH = 32
RETRY_SECONDS = 1.0
# The waits after each fault in a row at one thing. After the last, it is set aside.
FAULT_PAUSES = (1.0, 10.0, 60.0, 600.0)
# Another worker's deadlines become this one's when it dies, and nobody says so.
SHARED_SWEEP_SECONDS = 2.0
SWEEP_SECONDS = 60.0


class DeadlineLoop(ABC):
    subject: str  # for the log

    def __init__(self, service: Service, alarm: Alarm) -> None:
        self._service = service
        self._alarm = alarm
        self._busy: set[int] = set()
        self._faults: Counter[int] = Counter()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as self._tasks:
            while True:
                self._alarm.reset()
                try:
                    look_again_at = await self._start_due()
                except StoreUnavailable:
                    look_again_at = self._service.clock() + RETRY_SECONDS
                await self._alarm.sleep_until(look_again_at)

    @abstractmethod
    async def _next_due(self, connection: Connection, most: int) -> list[tuple[int, float]]:
        """Ids and times, the earliest first."""

    @abstractmethod
    async def _act(self, due_id: int) -> None: ...

    @abstractmethod
    async def _put_off(self, connection: Connection, due_id: int, until: float) -> None: ...

    @abstractmethod
    async def _set_aside(self, connection: Connection, due_id: int) -> None: ...

    async def _start_due(self) -> float:
        """Start on what is due. Returns when to look again."""
        database, busy = self._service.database, set(self._busy)
        async with database.read() as connection:
            upcoming = await self._next_due(connection, BATCH + len(busy))
        now = self._service.clock()
        next_sweep = now + (SHARED_SWEEP_SECONDS if database.is_shared else SWEEP_SECONDS)
        for due_id, due_at in upcoming:
            if due_at > now:
                return min(due_at, next_sweep)
            if due_id not in busy and len(self._busy) < BATCH:
                self._busy.add(due_id)
                self._tasks.create_task(self._attend(due_id))
        return next_sweep

    async def _attend(self, due_id: int) -> None:
        try:
            # A refusal means that the table has ended or was set aside meanwhile.
            with suppress(Refusal):
                await self._act(due_id)
            self._faults.pop(due_id, None)
        except StoreUnavailable:
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("%s=%d failed at its deadline", self.subject, due_id)
            with suppress(StoreUnavailable):
                await self._back_off(due_id)
        finally:
            self._busy.discard(due_id)
            self._alarm.ring()

    async def _back_off(self, due_id: int) -> None:
        async with self._service.database.write() as connection:
            if (faults := self._faults[due_id]) < len(FAULT_PAUSES):
                self._faults[due_id] += 1
                await self._put_off(
                    connection, due_id, self._service.clock() + FAULT_PAUSES[faults]
                )
            else:
                log.error("%s=%d keeps failing and is set aside", self.subject, due_id)
                await self._set_aside(connection, due_id)
                del self._faults[due_id]
