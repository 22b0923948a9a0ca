"""The loops that act on tables whose time has come. They sleep until then, or until woken."""

import asyncio
import logging
import math
from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress

from durak_bot.computer import Thinker
from durak_bot.rules import View, view
from durak_bot.store import StoreUnavailable, tables
from durak_bot.store.tables import Deadline

from . import clocks, flow
from .codec import decode
from .refusal import Refusal
from .work import Changes, Service

log = logging.getLogger(__name__)

BATCH = 32
RETRY_SECONDS = 1.0
# The waits after each fault in a row at one table. After the last, it is set aside.
FAULT_PAUSES = (1.0, 10.0, 60.0, 600.0)
# Another worker's deadlines become this one's when it dies, and nobody says so.
SHARED_SWEEP_SECONDS = 2.0
SWEEP_SECONDS = 60.0


class _DeadlineLoop:
    deadline: Deadline

    def __init__(self, service: Service) -> None:
        self._service = service
        self._wake = asyncio.Event()
        self._sleeping_until = math.inf
        self._busy: set[int] = set()
        self._faults: Counter[int] = Counter()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as self._tasks:
            while True:
                self._wake.clear()
                self._sleeping_until = math.inf
                try:
                    self._sleeping_until = await self._start_due()
                except StoreUnavailable:
                    self._sleeping_until = self._service.clock() + RETRY_SECONDS
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._sleeping_until - self._service.clock()):
                        await self._wake.wait()

    def _expect(self, due_at: float | None) -> None:
        # After the host has been suspended, the loop is still asleep past its time.
        if due_at is not None and not self._service.clock() < self._sleeping_until <= due_at:
            self._wake.set()

    async def _start_due(self) -> float:
        """Start on the tables that are due. Returns when to look again."""
        database = self._service.database
        busy = set(self._busy)
        async with database.read() as connection:
            upcoming = await tables.next_due(connection, self.deadline, BATCH + len(busy))
        now = self._service.clock()
        for table_id, due_at in upcoming:
            if due_at > now:
                return min(due_at, self._next_sweep(now))
            if table_id not in busy and len(self._busy) < BATCH:
                self._busy.add(table_id)
                self._tasks.create_task(self._attend(table_id))
        return self._next_sweep(now)

    def _next_sweep(self, now: float) -> float:
        return now + (SHARED_SWEEP_SECONDS if self._service.database.is_shared else SWEEP_SECONDS)

    async def _attend(self, table_id: int) -> None:
        try:
            await self._act(table_id)
            self._faults.pop(table_id, None)
        except StoreUnavailable:
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("table=%d failed at its deadline", table_id)
            with suppress(StoreUnavailable):
                await self._back_off(table_id)
        finally:
            self._busy.discard(table_id)
            self._wake.set()

    async def _back_off(self, table_id: int) -> None:
        async with self._service.database.write() as connection:
            if (faults := self._faults[table_id]) < len(FAULT_PAUSES):
                self._faults[table_id] += 1
                later = self._service.clock() + FAULT_PAUSES[faults]
                await tables.put_off(connection, table_id, self.deadline, later)
            else:
                log.error("table=%d keeps failing and is set aside", table_id)
                await tables.set_aside(connection, table_id)
                del self._faults[table_id]

    async def _act(self, table_id: int) -> None:
        raise NotImplementedError


class ClockLoop(_DeadlineLoop):
    deadline = "clock_due_at"

    def __init__(
        self, service: Service, catch_up: Callable[[Collection[int]], Awaitable[float]]
    ) -> None:
        """`catch_up` waits for the taps made so far in some chats, and returns that play time."""
        super().__init__(service)
        self._catch_up = catch_up
        service.listeners.append(lambda changes: self._expect(changes.clock_due_at))

    async def _act(self, table_id: int) -> None:
        heard_until = await self._catch_up(await self._chats_of(table_id))
        async with self._service.work() as work:
            with suppress(Refusal):
                await clocks.tick(work, await work.table(table_id), heard_until)

    async def _chats_of(self, table_id: int) -> list[int]:
        """Only these hold up the table's clocks, so that a slow chat stops no other table's."""
        async with self._service.database.read() as connection:
            row = await tables.find(connection, table_id)
        with suppress(Refusal):
            if row:
                return [row.chat_id, *decode(row).ties()]
        return []


class ComputerLoop(_DeadlineLoop):
    deadline = "computer_due_at"

    def __init__(self, service: Service, thinker: Thinker) -> None:
        super().__init__(service)
        self._thinker = thinker
        service.listeners.append(self._hear)

    def _hear(self, changes: Changes) -> None:
        for table in changes.tables.values():
            self._expect(table.computer_due_at)

    async def _act(self, table_id: int) -> None:
        seen = await self._move_without_search(table_id)
        if seen is None or seen.seat is None:
            return
        move = await self._thinker.choose(seen, "hard")
        async with self._service.work() as work:
            with suppress(Refusal):
                table = await work.table(table_id)
                if view(table.running_game, seen.seat) == seen and not table.is_paused:
                    flow.make_move(work, table, table.seats[seen.seat], move)
                    await flow.advance(work, table)

    async def _move_without_search(self, table_id: int) -> View | None:
        """Make the move that is due, or return the view to search from."""
        async with self._service.work() as work:
            with suppress(Refusal):
                table = await work.table(table_id)
                if table.computer_due_at is None or table.computer_due_at > work.now:
                    return None
                if seat := flow.waiting_computer(table):
                    if seat.level == "hard":
                        return view(table.running_game, table.position(seat))
                    flow.make_move(work, table, seat, flow.quick_move(work, table, seat))
                await flow.advance(work, table)
        return None
