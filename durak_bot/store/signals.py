"""What workers on one PostgreSQL database tell each other, and which of them sends."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from typing import Any

from sqlalchemy import URL, bindparam, func, select

from .database import Connection, StoreUnavailable
from .engines import connect_postgres

_CHANNEL = "durak_changes"
_LETTERS = "letters"
_NOTIFY = select(func.pg_notify(_CHANNEL, bindparam("word")))
_SENDER_LOCK = 0x6475_7261_6B02
_CHECK_SECONDS = 1.0
_ANSWER_SECONDS = 3.0


async def announce(connection: Connection, versions: Mapping[int, int], letters: bool) -> None:
    """Tell the sending worker, at commit, what it must read again."""
    words = [f"{table_id}:{version}" for table_id, version in versions.items()]
    for word in [*words, _LETTERS] if letters else words:
        await connection.execute(_NOTIFY, {"word": word})


class SenderLock:
    """An advisory lock on a connection of its own. The server frees it when its holder dies."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection

    @classmethod
    @asynccontextmanager
    async def acquire(
        cls, url: URL, on_table: Callable[[int, int], None], on_letters: Callable[[], None]
    ) -> AsyncIterator["SenderLock"]:
        """Wait for the lock, then pass on other workers' announcements."""

        def hear(_connection: object, _pid: int, _channel: str, word: str) -> None:
            if word == _LETTERS:
                on_letters()
            else:
                table_id, version = word.split(":")
                on_table(int(table_id), int(version))

        async with _reporting_loss():
            connection = await connect_postgres(url, command_timeout=_ANSWER_SECONDS)
        try:
            async with _reporting_loss():
                while not await connection.fetchval(
                    "SELECT pg_try_advisory_lock($1)", _SENDER_LOCK
                ):
                    await asyncio.sleep(_CHECK_SECONDS)
                await connection.add_listener(_CHANNEL, hear)
            yield cls(connection)
        finally:
            connection.terminate()

    async def hold(self) -> None:
        """Raises StoreUnavailable once the lock may be lost. Never returns."""
        closed = asyncio.Event()
        self._connection.add_termination_listener(lambda _connection: closed.set())
        async with _reporting_loss():
            while True:
                await self._connection.execute("SELECT 1")
                try:
                    await asyncio.wait_for(closed.wait(), _CHECK_SECONDS)
                except TimeoutError:
                    continue


@asynccontextmanager
async def _reporting_loss() -> AsyncIterator[None]:
    import asyncpg

    try:
        yield
    except (OSError, asyncpg.PostgresError, asyncpg.InterfaceError) as error:
        raise StoreUnavailable(str(error) or type(error).__name__) from error
