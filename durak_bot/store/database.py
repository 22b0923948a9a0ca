"""Opening the database, and its transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import Self

from filelock import FileLock, Timeout
from sqlalchemy import URL, exc
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from durak_bot.errors import HostError

from .engines import postgres_engine, sqlite_engine
from .migrate import upgrade
from .urls import describe, parse_database_url

Connection = AsyncConnection

# SQLSTATE classes: connection, deadlock, resources, read-only, locks, shutdown, input/output.
_PASSING_SQLSTATES = ("08", "40", "53", "25", "55", "57", "58")


class StoreUnavailable(Exception):
    """The database is locked, full or out of reach. Trying later may work."""


class Database:
    def __init__(self, url: URL, writer: AsyncEngine, reader: AsyncEngine) -> None:
        self.url = url
        self._writer = writer
        self._reader = reader
        self._write_turn = asyncio.Lock()

    @property
    def is_shared(self) -> bool:
        """Whether other workers may be using this database."""
        return self.url.get_backend_name() == "postgresql"

    @property
    def is_writing(self) -> bool:
        """Whether SQLite's one write connection is taken."""
        return self._write_turn.locked()

    @classmethod
    @asynccontextmanager
    async def open(cls, url_text: str) -> AsyncIterator[Self]:
        """Lock, migrate and connect. Raises HostError if that cannot be done."""
        url = parse_database_url(url_text)
        async with AsyncExitStack() as stack:
            with explaining_failure(url):
                if url.get_backend_name() == "sqlite":
                    stack.enter_context(_sole_process(url))
                await upgrade(url)
            yield await stack.enter_async_context(cls.connect(url))

    @classmethod
    @asynccontextmanager
    async def connect(cls, url: URL) -> AsyncIterator[Self]:
        """Connect beside a bot that may be running: no lock and no migration."""
        if url.get_backend_name() == "sqlite":
            writer, reader = sqlite_engine(url), sqlite_engine(url)
        else:
            writer = postgres_engine(url)
            reader = writer.execution_options(isolation_level="AUTOCOMMIT")
        try:
            yield cls(url, writer, reader)
        finally:
            await writer.dispose()
            await reader.dispose()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """One transaction, committed on exit."""
        with _passing_faults():
            if self.is_shared:
                async with self._writer.begin() as connection:
                    yield connection
                return
            async with self._write_turn, self._writer.begin() as connection:
                await connection.exec_driver_sql("BEGIN IMMEDIATE")
                yield connection

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        """A connection that waits for no writer. Each statement sees the latest commit."""
        with _passing_faults():
            async with self._reader.connect() as connection:
                yield connection


@contextmanager
def _sole_process(url: URL) -> Iterator[None]:
    try:
        with FileLock(f"{url.database}.lock", timeout=0):
            yield
    except Timeout:
        raise HostError(
            f"Another durak-bot is using {describe(url)}. Stop it first, "
            "or move to PostgreSQL to run several."
        ) from None


@contextmanager
def _passing_faults() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if _is_passing(error):
            raise StoreUnavailable(_cause(error)) from error
        raise


def _is_passing(error: BaseException) -> bool:
    if isinstance(error, exc.DBAPIError) and error.orig is not None:
        return (
            error.connection_invalidated
            or isinstance(error, exc.InterfaceError)
            or _is_passing(error.orig)
        )
    if isinstance(error, OSError | exc.TimeoutError | sqlite3.OperationalError):
        return True
    return str(getattr(error, "sqlstate", "")).startswith(_PASSING_SQLSTATES)


def _cause(error: BaseException) -> str:
    cause = getattr(error, "orig", None) or error
    return (str(cause) or type(cause).__name__).splitlines()[0]


@contextmanager
def explaining_failure(url: URL) -> Iterator[None]:
    """Turn any failure to reach the database into one line for the host."""
    try:
        yield
    except HostError:
        raise
    except Exception as error:
        fix = (
            "its folder is writable and the file is this bot's"
            if url.get_backend_name() == "sqlite"
            else "the server is running and accepts this user"
        )
        raise HostError(
            f"Cannot open the database {describe(url)}: {_cause(error)}. "
            f"Check DATABASE_URL, and that {fix}."
        ) from None
