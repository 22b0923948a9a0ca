"""Work that comes due later: jobs, deadlines, and the loops that sleep until then."""

import asyncio
import json
import logging
import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from typing import Any, ClassVar, Literal, get_args

from durak_bot.store import Connection, Database, StoreUnavailable, jobs
from durak_bot.table.refusals import Refusal


@dataclass(frozen=True)
class Job:
    """Its fields are stored as JSON. It outlives a crash, and may then run twice."""

    kind: ClassVar[str]


# What carries out each kind of job. A front end may have kinds of its own.
Runners = Mapping[type[Job], Callable[[Any], Awaitable[None]]]


Deadline = Literal["clock_due_at", "computer_due_at", "job_due_at", "tournament_due_at"]


class Later:
    """What one action leaves for later. The alarms are told of its deadlines once it commits."""

    def __init__(self, connection: Connection, now: float) -> None:
        self._connection, self._now = connection, now
        self.deadlines: list[tuple[Deadline, float]] = []

    async def defer(self, job: Job, seconds: float = 0) -> None:
        row = jobs.JobRow(job.kind, json.dumps(asdict(job)))
        await jobs.add(self._connection, row, self._now + seconds)
        self.deadlines.append(("job_due_at", self._now + seconds))


class Alarm:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._due_at = math.inf
        self._moved = asyncio.Event()

    def reset(self) -> None:
        """Call before looking at the deadlines, so that one saved meanwhile is not slept past."""
        self._due_at = math.inf

    async def sleep_until(self, due_at: float) -> None:
        """Or until any earlier time that it is told to expect."""
        self._due_at = min(self._due_at, due_at)
        with suppress(TimeoutError):
            while (seconds := self._due_at - self._clock()) > 0:
                self._moved.clear()
                async with asyncio.timeout(seconds):
                    await self._moved.wait()

    def expect(self, due_at: float) -> None:
        # After the host has been suspended, a loop is still asleep past its time.
        if not self._clock() < self._due_at <= due_at:
            self._due_at = min(self._due_at, due_at)
            self._moved.set()

    def ring(self) -> None:
        self.expect(-math.inf)


class Alarms(dict[Deadline, Alarm]):
    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__({deadline: Alarm(clock) for deadline in get_args(Deadline)})

    def ring(self) -> None:
        for alarm in self.values():
            alarm.ring()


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

    def __init__(self, database: Database, clock: Callable[[], float], alarm: Alarm) -> None:
        self._database = database
        self._clock = clock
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
                    look_again_at = self._clock() + RETRY_SECONDS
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
        database, busy = self._database, set(self._busy)
        async with database.read() as connection:
            upcoming = await self._next_due(connection, BATCH + len(busy))
        now = self._clock()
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
        async with self._database.write() as connection:
            if (faults := self._faults[due_id]) < len(FAULT_PAUSES):
                self._faults[due_id] += 1
                await self._put_off(connection, due_id, self._clock() + FAULT_PAUSES[faults])
            else:
                log.error("%s=%d keeps failing and is set aside", self.subject, due_id)
                await self._set_aside(connection, due_id)
                del self._faults[due_id]
