"""Opening the database, and its transactions."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Self

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from .errors import committing, explaining_failure, transient_errors
from .line import Line
from .migrate import upgrade
from .postgres import LISTENERS, MOST_CONNECTIONS, examine_server, postgres_engine
from .shared_commits import SharedCommits
from .sqlite import claim_file, require_recent_sqlite, sqlite_engine
from .urls import parse_database_url

Connection = AsyncConnection
PATIENCE_SECONDS = 4.0


class Database:
    def __init__(self, url: URL, writer: AsyncEngine, reader: AsyncEngine, pool_size: int) -> None:
        self.url = url
        self._writer = writer
        self._reader = reader
        self._commits = SharedCommits(writer)
        self._pool = Line(pool_size, PATIENCE_SECONDS)  # on SQLite, of the reader alone

    @property
    def is_shared(self) -> bool:
        """Whether other workers may be using this database."""
        return self.url.get_backend_name() == "postgresql"

    @property
    def is_writing(self) -> bool:
        """Whether SQLite's one write connection is taken."""
        return self._commits.is_busy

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
            writer = postgres_engine(url, connections, is_patient)
            reader = writer.execution_options(isolation_level="AUTOCOMMIT")
        database = cls(url, writer, reader, pool_size)
        try:
            yield database
        finally:
            await database._commits.finish()
            await writer.dispose()
            await reader.dispose()

    @asynccontextmanager
    async def write(self) -> AsyncIterator[Connection]:
        """One transaction. StoreUnavailable means that it was undone, unless a CommitUnknown."""
        with transient_errors():
            if self.is_shared:
                async with self._pool.turn(), self._writer.connect() as connection:
                    yield connection
                    with committing():
                        await connection.commit()
            else:
                async with self._commits.write() as connection:
                    yield connection

    @asynccontextmanager
    async def read(self) -> AsyncIterator[Connection]:
        """A connection that waits for no writer. Each statement sees the latest commit."""
        await asyncio.sleep(0)  # SQLite reads on the event loop, and a run of reads must not hog it
        with transient_errors():
            async with self._pool.turn(), self._reader.connect() as connection:
                yield connection

    async def scrub(self) -> None:
        """Take what was deleted out of SQLite's files. PostgreSQL vacuums in its own time."""
        if not self.is_shared:
            with transient_errors():
                await self._commits.flush_log()
