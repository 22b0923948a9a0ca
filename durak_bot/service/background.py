"""All that the service does unasked: clocks, the computer's moves, jobs, the feed and pruning."""

import asyncio
import json
from collections.abc import Awaitable, Callable

from durak_bot.computer import Thinker
from durak_bot.store import Connection, jobs, tables
from durak_bot.store.documents import UnreadableTable
from durak_bot.table.phases import Table

from . import finding
from .actions import Service
from .deadlines import DeadlineLoop
from .people.leaving import ReviseSeats
from .playing import clocks, computers
from .pruning import prune_for_ever
from .work import Job

# Waits until all that a table's people have done so far is handled. Returns that play time.
CatchUp = Callable[[Table], Awaitable[float]]

JOBS: tuple[type[Job], ...] = (ReviseSeats,)
# After this long, a job that is not done is taken to have lost its worker.
JOB_SECONDS = 60.0


async def run(service: Service, thinker: Thinker, catch_up: CatchUp) -> None:
    """Until cancelled."""
    async with asyncio.TaskGroup() as tasks:
        for loop in (
            _ComputerLoop(service, thinker),
            _ClockLoop(service, catch_up),
            _JobLoop(service),
        ):
            tasks.create_task(loop.run())
        tasks.create_task(service.feed.run())
        tasks.create_task(prune_for_ever(service))


class _TableLoop(DeadlineLoop):
    subject = "table"

    def __init__(self, service: Service, column: tables.Deadline) -> None:
        super().__init__(service, service.alarms[column])
        self._column = column

    async def _next_due(self, connection: Connection, most: int) -> list[tuple[int, float]]:
        return await tables.next_due(connection, self._column, most)

    async def _put_off(self, connection: Connection, due_id: int, until: float) -> None:
        await tables.put_off(connection, due_id, self._column, until)

    async def _set_aside(self, connection: Connection, due_id: int) -> None:
        await tables.set_aside(connection, due_id)


class _ClockLoop(_TableLoop):
    def __init__(self, service: Service, catch_up: CatchUp) -> None:
        super().__init__(service, "clock_due_at")
        self._catch_up = catch_up

    async def _act(self, due_id: int) -> None:
        try:
            heard_until = await self._catch_up(await finding.table(self._service, due_id))
        except UnreadableTable:
            heard_until = 0.0  # the check sets it aside
        await self._service.perform(clocks.check(due_id, heard_until))


class _ComputerLoop(_TableLoop):
    def __init__(self, service: Service, thinker: Thinker) -> None:
        super().__init__(service, "computer_due_at")
        self._thinker = thinker

    async def _act(self, due_id: int) -> None:
        if search := await self._service.perform(computers.move_or_ask(due_id)):
            seen, level = search
            move = await self._thinker.choose(seen, level)
            await self._service.perform(computers.move_as_searched(due_id, seen, move))


class _JobLoop(DeadlineLoop):
    subject = "job"

    def __init__(self, service: Service) -> None:
        super().__init__(service, service.alarms["job_due_at"])
        self._kinds = {job.kind: job for job in JOBS}

    async def _next_due(self, connection: Connection, most: int) -> list[tuple[int, float]]:
        return await jobs.next_due(connection, most)

    async def _act(self, due_id: int) -> None:
        service, now = self._service, self._service.clock()
        async with service.database.write() as connection:
            row = await jobs.claim(connection, due_id, now, now + JOB_SECONDS)
        if row:
            await self._kinds[row.kind](**json.loads(row.details)).run(service)
            async with service.database.write() as connection:
                await jobs.remove(connection, due_id)

    async def _put_off(self, connection: Connection, due_id: int, until: float) -> None:
        await jobs.put_off(connection, due_id, until)

    async def _set_aside(self, connection: Connection, due_id: int) -> None:
        await jobs.remove(connection, due_id)
