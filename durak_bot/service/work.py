"""The unit of work: one transaction, and word of what it changed once it has committed."""

import logging
import random
import time
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from durak_bot.rules import Move
from durak_bot.store import Connection, Database, inbox, outbox, signals, tables
from durak_bot.store.outbox import Letter
from durak_bot.store.tables import LoggedMove, TableRow, Tie

from .codec import UnreadableTable, decode, encode
from .refusal import Refusal
from .table import Table
from .timing import Timing

log = logging.getLogger(__name__)


class AlreadyHandled(Exception):
    """The update came again, or another worker was quicker."""


@dataclass(slots=True)
class Changes:
    tables: dict[int, Table] = field(default_factory=dict)
    letters: list[Letter] = field(default_factory=list)
    clock_due_at: float | None = None
    moves: int = 0


class Service:
    def __init__(
        self,
        database: Database,
        timing: Timing,
        clock: Callable[[], float] = time.time,
        rng: random.Random | None = None,
    ) -> None:
        self.database = database
        self.timing = timing
        self.clock = clock
        self.rng = rng or random.SystemRandom()
        self.lost_seconds = 0.0
        self.listeners: list[Callable[[Changes], None]] = []

    def play_time(self) -> float:
        return self.clock() - self.lost_seconds

    @asynccontextmanager
    async def work(self, update_id: int | None = None) -> AsyncIterator["Work"]:
        """A transaction that also marks the update handled, so that a repeat does nothing."""
        async with self.database.write() as connection:
            if update_id is not None and not await inbox.claim(connection, update_id):
                raise AlreadyHandled
            work = Work(self, connection, update_id)
            yield work
            changes = work.changes
            if self.database.is_shared:
                versions = {table.id: table.version for table in changes.tables.values()}
                await signals.announce(connection, versions, bool(changes.letters))
        for listener in self.listeners:
            listener(changes)


class Work:
    def __init__(self, service: Service, connection: Connection, update_id: int | None) -> None:
        self.connection = connection
        self.update_id = update_id
        self.timing = service.timing
        self.rng = service.rng
        self.now = service.clock()
        self.play_time = self.now - service.lost_seconds
        self.changes = Changes()
        self._locked: dict[int, Table] = {}
        self._ties: dict[int, dict[int, Tie]] = {}
        self._unlogged: list[LoggedMove] = []

    async def table(self, table_id: int) -> Table:
        """Lock and load a table."""
        if table_id not in self._locked:
            row = await tables.find(self.connection, table_id, lock=True)
            if row is None:
                raise Refusal("table-ended")
            table = self._locked[table_id] = await self._decode(row)
            self._ties[table_id] = table.ties()
        return self._locked[table_id]

    async def open_tables(self, chat_id: int) -> list[Table]:
        """A chat's open tables, oldest first, locked."""
        found = await self._lock_all(await tables.open_in_chat(self.connection, chat_id))
        return [table for table in found if table.is_open]

    async def tables_of(
        self, person_id: int, *ties: Tie, chat_id: int | None = None
    ) -> list[Table]:
        """The tables that a person is bound to in these ways, oldest first, locked."""
        ids = await tables.of_person(self.connection, person_id, *ties, chat_id=chat_id)
        found = await self._lock_all(ids)
        return [table for table in found if table.ties().get(person_id) in ties]

    def log_move(self, table: Table, seat: int, move: Move, tapped: bool) -> None:
        table.move_count += 1
        update_id = self.update_id if tapped else None
        self._unlogged.append(LoggedMove(table.id, table.move_count, seat, str(move), update_id))

    async def save(self, table: Table) -> None:
        """Write the table's state, deadlines, seat index and new moves."""
        table.version += 1
        table.updated_at = self.now
        check = self.timing.next_check(table)
        due_at = None if check is None else self.now + (check - self.play_time)
        if table.id:
            await tables.save(self.connection, encode(table, due_at))
        else:
            table.id = await tables.create(self.connection, encode(table, due_at))
            self._locked[table.id] = table
        if (ties := table.ties()) != self._ties.get(table.id):
            await tables.save_ties(self.connection, table.id, ties)
            self._ties[table.id] = ties
        if self._unlogged:
            await tables.log_moves(self.connection, self._unlogged)
            self.changes.moves += len(self._unlogged)
            self._unlogged = []
        self.changes.tables[table.id] = table
        if due_at is not None:
            self.changes.clock_due_at = min(due_at, self.changes.clock_due_at or due_at)

    async def post(self, chat_id: int, payload: str) -> None:
        """Put a message in the outbox."""
        self.changes.letters.append(await outbox.add(self.connection, chat_id, payload, self.now))

    async def _lock_all(self, table_ids: Iterable[int]) -> list[Table]:
        found = []
        for table_id in table_ids:
            try:
                found.append(await self.table(table_id))
            except UnreadableTable:
                continue
        return found

    async def _decode(self, row: TableRow) -> Table:
        try:
            return decode(row)
        except UnreadableTable:
            if row.status != tables.UNREADABLE:
                log.error("table=%d cannot be read and is set aside", row.id)
                await tables.set_aside(self.connection, row.id)
            raise
