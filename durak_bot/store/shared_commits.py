"""SQLite's one writer. Writes that wait together are committed with one sync of the disk.

Each is a savepoint in a shared transaction. The commit queues for its turn like a write, so it
takes along just those that were waiting when the transaction began.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from .errors import CommitUnknown, StoreUnavailable, committing, transient_errors
from .line import Line
from .pool import driver_of
from .sqlite_driver import BEGIN

WAIT_SECONDS = 10.0
_CHECKPOINT = "PRAGMA wal_checkpoint(TRUNCATE)"


@dataclass(slots=True)
class _Batch:
    connection: AsyncConnection
    commit: asyncio.Task[Exception | None]
    writes: int = 0


class SharedCommits:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._line = Line(1, WAIT_SECONDS)
        self._batch: _Batch | None = None
        self._idle: AsyncConnection | None = None  # kept, since a checkout costs a statement
        self._failed_starts = 0
        self._why_not = ""

    @property
    def is_busy(self) -> bool:
        return self._line.is_busy or self._batch is not None

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncConnection]:
        failed_before = self._failed_starts
        async with self._line.turn():
            # If BEGIN failed while this write queued, do not wait for the locked file again.
            if self._batch is None and self._failed_starts != failed_before:
                raise StoreUnavailable(self._why_not)
            batch = self._batch = self._batch or await self._begin()
            # Each has its own name, so that a failed one never rolls back to an earlier one.
            savepoint = f"write{batch.writes}"
            try:
                if batch.writes:
                    await driver_of(batch.connection).execute(f"SAVEPOINT {savepoint}")
                yield batch.connection
            except BaseException:
                await self._undo(batch, savepoint)
                raise
            batch.writes += 1
        while not (await asyncio.wait([batch.commit], timeout=WAIT_SECONDS))[0]:
            if self._line.is_stuck:
                raise CommitUnknown("the disk does not answer")
        if error := batch.commit.result():
            raise type(error)(*error.args) from error

    async def finish(self) -> None:
        """A write that was cancelled may have left its commit behind."""
        async with self._line.turn(is_patient=True):
            batch = self._batch
        if batch:
            await asyncio.wait([batch.commit])
        await self._release_idle()

    async def flush_log(self) -> None:
        """Empty the write-ahead log, which keeps old copies of rows."""
        async with asyncio.timeout(WAIT_SECONDS):
            while True:
                async with self._line.turn(is_patient=True):
                    # An open transaction's commit is in the queue, and is let go first.
                    if self._batch is None:
                        await self._release_idle()
                        async with self._engine.connect() as connection:
                            if (await connection.exec_driver_sql(_CHECKPOINT)).scalar():
                                raise StoreUnavailable("another program is reading the file")
                        return
                await asyncio.sleep(0)

    async def _release_idle(self) -> None:
        if idle := self._idle:
            self._idle = None
            await idle.close()

    async def _begin(self) -> _Batch:
        connection, self._idle = self._idle or self._engine.connect(), None
        try:
            with transient_errors():
                if connection.sync_connection is None:
                    await connection.start()
                    await connection.begin()  # in name only, so that closing it rolls back
                await driver_of(connection).execute(BEGIN)
        except BaseException as error:
            if isinstance(error, StoreUnavailable):
                self._failed_starts, self._why_not = self._failed_starts + 1, str(error)
            if connection.sync_connection:
                await connection.close()
            raise
        return _Batch(connection, asyncio.create_task(self._commit(connection)))

    async def _undo(self, batch: _Batch, savepoint: str) -> None:
        if batch.writes:
            with suppress(Exception):
                await batch.connection.exec_driver_sql(f"ROLLBACK TO {savepoint}")
                await batch.connection.exec_driver_sql(f"RELEASE {savepoint}")
                return
        # There is nothing to keep, or SQLite has rolled back the whole, as on a full disk.
        self._batch = None
        await batch.connection.close()

    async def _commit(self, connection: AsyncConnection) -> Exception | None:
        async with self._line.turn(is_patient=True):
            if connection.closed:
                return StoreUnavailable("another write in its transaction has failed")
            self._batch = None
            try:
                with transient_errors(), committing():
                    await driver_of(connection).commit()
            except Exception as error:
                await connection.invalidate()
                return error if isinstance(error, StoreUnavailable) else CommitUnknown(repr(error))
            else:
                self._idle = connection
            finally:
                if self._idle is None:
                    await connection.close()
            return None
