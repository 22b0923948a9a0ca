"""Opening the database, and its transactions."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Self

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from .errors import committing, explaining_failure, transient_errors
from .migrate import upgrade
from .pool import Pool, driver_of
from .postgres import LISTENERS, MOST_CONNECTIONS, examine_server, notify, postgres_engine
from .shared_commits import SharedCommits
from .sqlite import claim_file, require_recent_sqlite, sqlite_engine
from .urls import parse_database_url

Connection = AsyncConnection


class Database:
    def __init__(self, url: URL, writer: AsyncEngine, reader: AsyncEngine, pool_size: int) -> None:
        self.url = url
        self.is_shared = url.get_backend_name() == "postgresql"  # with other workers, it may be
        self._commits = SharedCommits(writer)
        self._pool = Pool(reader, pool_size)
        self._notifications: dict[Connection, list[str]] = {}  # of the open transactions

    @property
    def is_writing(self) -> bool:
        """Whether SQLite's one write connection is taken."""
        return self._commits.is_busy

    @property
    def is_busy(self) -> bool:
        return self.is_writing or self._pool.lent > 0

    @classmethod
    @asynccontextmanager
    async def open(cls, url_text: str, *, is_patient: bool = False) -> AsyncIterator[Self]:
        """Lock, migrate and connect. Raises HostError if that cannot be done.

        A statement has a few seconds, or many minutes if the caller `is_patient`.
        """
        url, connections = parse_database_url(url_text), MOST_CONNECTIONS
        async with AsyncExitStack() as stack:
            with explaining_failure(url):
                if url.get_backend_name() == "sqlite":
                    require_recent_sqlite()
                    stack.enter_context(claim_file(url))
                else:
                    connections = await examine_server(url)
                await upgrade(url)
            yield await stack.enter_async_context(cls.connect(url, connections, is_patient))

    @classmethod
    @asynccontextmanager
    async def connect(
        cls, url: URL, connections: int = MOST_CONNECTIONS, is_patient: bool = False
    ) -> AsyncIterator[Self]:
        """Connect beside a bot that may be running: no lock and no migration."""
        if url.get_backend_name() == "sqlite":
            writer, reader, pool_size = sqlite_engine(url), sqlite_engine(url, only_reads=True), 1
        else:
            pool_size = connections - LISTENERS
            engine = postgres_engine(url, connections, is_patient)
            writer = reader = engine.execution_options(isolation_level="AUTOCOMMIT")
        database = cls(url, writer, reader, pool_size)
        try:
            yield database
        finally:
            await database._commits.finish()
            await database._pool.close()
            await writer.dispose()
            await reader.dispose()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """One transaction. StoreUnavailable means that it was undone, unless a CommitUnknown."""
        with transient_errors():
            if self.is_shared:
                async with self._pool.lend() as connection:
                    await driver_of(connection).execute("BEGIN")
                    self._notifications[connection] = []
                    try:
                        yield connection
                    finally:
                        notifications = self._notifications.pop(connection)
                    with committing():
                        await driver_of(connection).execute(";".join([*notifications, "COMMIT"]))
            else:
                async with self._commits.write() as connection:
                    yield connection

    def announce(self, connection: Connection, channel: str, words: Iterable[str]) -> None:
        """The words reach every worker's listeners if, and when, this transaction commits."""
        if self.is_shared:
            self._notifications[connection] += [notify(channel, word) for word in words]

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        """A connection that waits for no writer. Each statement sees the latest commit."""
        await asyncio.sleep(0)  # SQLite reads on the event loop, and a run of reads must not hog it
        with transient_errors():
            async with self._pool.lend() as connection:
                yield connection

    async def scrub(self) -> None:
        """Take what was deleted out of SQLite's files. PostgreSQL vacuums in its own time."""
        if not self.is_shared:
            with transient_errors():
                await self._commits.flush_log()
