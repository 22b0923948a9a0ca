"""The connections that are lent in turn: PostgreSQL's, or SQLite's one reader."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from .errors import StoreUnavailable
from .line import Line

PATIENCE_SECONDS = 4.0


def driver_of(connection: AsyncConnection) -> Any:
    """aiosqlite's connection or asyncpg's."""
    assert connection.sync_connection
    return connection.sync_connection.connection.driver_connection


class Pool:
    """It keeps them checked out of the engine, where each checkout costs as much as a statement."""

    def __init__(self, engine: AsyncEngine, size: int) -> None:
        self._engine = engine
        self._line = Line(size, PATIENCE_SECONDS)
        self._idle: list[AsyncConnection] = []
        self.lent = 0

    @asynccontextmanager
    async def lend(self) -> AsyncIterator[AsyncConnection]:
        """A transaction that the borrower's exception leaves open is undone."""
        async with self._line.turn():
            connection = self._idle.pop() if self._idle else await self._engine.connect()
            is_sound = False
            self.lent += 1
            try:
                yield connection
                is_sound = True
            except Exception as error:
                if not (is_sound := await _recovers(connection, error)):
                    await self.close()  # the idle ones are probably dead too
                raise
            finally:
                self.lent -= 1
                if is_sound:
                    self._idle.append(connection)
                else:
                    await _drop(connection)

    async def close(self) -> None:
        while self._idle:
            await _drop(self._idle.pop())


async def _recovers(connection: AsyncConnection, error: Exception) -> bool:
    """A server that has let one statement time out is not waited for again."""
    cause = error.__cause__ if isinstance(error, StoreUnavailable) else error
    if connection.invalidated or isinstance(cause, TimeoutError):
        return False
    if connection.dialect.name == "sqlite":
        return True
    with suppress(Exception):
        if (driver := driver_of(connection)).is_in_transaction():
            await driver.execute("ROLLBACK")
        return not driver.is_closed()
    return False


async def _drop(connection: AsyncConnection) -> None:
    await connection.invalidate()
    await connection.close()
