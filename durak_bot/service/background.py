"""All that the service does unasked: clocks, the computer's moves, rounds, jobs and pruning."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from durak_bot.store import Connection, jobs, tables, tournaments
from durak_bot.store.documents import UnreadableTable
from durak_bot.table import passing
from durak_bot.table.clock import PlayTime
from durak_bot.table.phases import Playing, Table
from durak_bot.table.refusals import Refusal

from . import queries
from .actions import Service
from .people import leaving
from .playing import clocks, computers
from .pruning import Scrub, prune_for_ever
from .scheduling import Deadline, DeadlineLoop, Runners
from .tournaments import dealing, weekly
from .tournaments.locks import OpenNextWeek, TellTables

# Waits until all that a table's people have done so far is handled. Returns that play time.
CatchUp = Callable[[Table], Awaitable[PlayTime]]

# After this long, a job that is not done is taken to have lost its worker.
JOB_SECONDS = 90.0


async def run(service: Service, catch_up: CatchUp, front_end_jobs: Runners) -> None:
    """Until cancelled."""
    own_jobs: Runners = {
        leaving.ReviseSeats: partial(leaving.revise_more, service),
        TellTables: lambda job: service.perform(dealing.tell_tables(job)),
        OpenNextWeek: partial(weekly.open_next_week, service),
        Scrub: lambda _job: service.database.scrub(),
    }
    async with asyncio.TaskGroup() as tasks:
        for loop in (
            _ComputerLoop(service),
            _ClockLoop(service, catch_up),
            _TournamentLoop(service, "tournament_due_at"),
            _JobLoop(service, {**own_jobs, **front_end_jobs}),
        ):
            tasks.create_task(loop.run())
        tasks.create_task(service.clock.watch())
        tasks.create_task(service.feed.run())
        tasks.create_task(service.notices.run())
        tasks.create_task(service.presence.run())
        tasks.create_task(prune_for_ever(service))


class _Loop(DeadlineLoop):
    def __init__(self, service: Service, deadline: Deadline) -> None:
        super().__init__(service.database, service.clock, service.alarms[deadline])
        self._service = service


class _TableLoop(_Loop):
    subject = "table"

    def __init__(self, service: Service, column: tables.Deadline) -> None:
        super().__init__(service, column)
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

    async def _start_due(self) -> float:
        await self._service.batching.wait()
        return await super()._start_due()

    async def _act(self, due_id: int) -> None:
        service = self._service
        if self._is_pass_due(service.cache.last_saved(due_id)):
            await service.batching.wait()  # to share the commit of the next moves
            await service.perform(clocks.pass_for_somebody(due_id))
            return
        try:
            table = await queries.table(service, due_id)
        except UnreadableTable:
            await service.perform(clocks.check(due_id, PlayTime(0)))  # which sets it aside
            return
        if self._is_pass_due(table):
            await service.perform(clocks.pass_for_somebody(due_id))
        else:
            await service.perform(clocks.check(due_id, await self._catch_up(table)))

    def _is_pass_due(self, table: Table | None) -> bool:
        """It costs nobody a move, and so need not wait for what is on its way."""
        now = self._service.clock.play_time()
        return isinstance(table, Playing) and passing.next_at(table) <= now


class _ComputerLoop(_TableLoop):
    def __init__(self, service: Service) -> None:
        super().__init__(service, "computer_due_at")

    async def _act(self, due_id: int) -> None:
        if search := await self._service.perform(computers.move_or_ask(due_id)):
            seen, level = search
            move = await self._service.thinker.choose(seen, level)
            await self._service.perform(computers.move_as_searched(due_id, seen, move))


class _TournamentLoop(_Loop):
    subject = "tournament"

    async def _next_due(self, connection: Connection, most: int) -> list[tuple[int, float]]:
        return await tournaments.next_due(connection, most)

    async def _act(self, due_id: int) -> None:
        await self._service.perform(dealing.move_on(due_id))

    async def _put_off(self, connection: Connection, due_id: int, until: float) -> None:
        await tournaments.put_off(connection, due_id, until)

    async def _set_aside(self, connection: Connection, due_id: int) -> None:
        await tournaments.set_aside(connection, due_id)


class _JobLoop(_Loop):
    subject = "job"

    def __init__(self, service: Service, runners: Runners) -> None:
        super().__init__(service, "job_due_at")
        self._kinds = {job.kind: (job, run) for job, run in runners.items()}

    async def _next_due(self, connection: Connection, most: int) -> list[tuple[int, float]]:
        return await jobs.next_due(connection, most)

    async def _act(self, due_id: int) -> None:
        service, now = self._service, self._service.clock()
        async with service.database.write() as connection:
            row = await jobs.claim(connection, due_id, now, now + JOB_SECONDS)
        if row:
            job, run = self._kinds[row.kind]
            with suppress(Refusal):  # what it was about is gone
                await run(job(**json.loads(row.details)))
            async with service.database.write() as connection:
                await jobs.remove(connection, due_id)

    async def _put_off(self, connection: Connection, due_id: int, until: float) -> None:
        await jobs.put_off(connection, due_id, until)

    async def _set_aside(self, connection: Connection, due_id: int) -> None:
        await jobs.remove(connection, due_id)
