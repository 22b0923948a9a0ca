"""What workers on one PostgreSQL database tell each other, and which of them sends."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any, Self

from sqlalchemy import URL, bindparam, func, select

from .database import Connection, StoreUnavailable
from .engines import connect_postgres

_CHANNEL = "durak_changes"
_LETTERS = "letters"
_NOTIFY = select(func.pg_notify(_CHANNEL, bindparam("word")))
_SENDER_LOCK = 0x6475_7261_6B02
_TRY_LOCK = f"SELECT pg_try_advisory_lock({_SENDER_LOCK})"
# A frozen worker's kernel keeps its socket alive. PostgreSQL has this setting from version 14.
_LIMIT_SILENCE = (
    "SELECT set_config(name, $1, false) FROM pg_settings WHERE name = 'idle_session_timeout'"
)
SILENCE_SECONDS = 10
CHECK_SECONDS = 1.0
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
    async def connect(cls, url: URL) -> AsyncIterator[Self]:
        """The lock, not yet taken. Leaving gives it up."""
        with _reporting_loss():
            connection = await connect_postgres(url, command_timeout=_ANSWER_SECONDS)
        try:
            with _reporting_loss():
                await connection.execute(_LIMIT_SILENCE, f"{SILENCE_SECONDS}s")
            yield cls(connection)
        finally:
            connection.terminate()

    async def acquire(
        self, on_table: Callable[[int, int], None], on_letters: Callable[[], None]
    ) -> None:
        """Wait for the lock, and from then on pass on all workers' announcements."""

        def hear(_connection: object, _pid: int, _channel: str, word: str) -> None:
            if word == _LETTERS:
                on_letters()
            else:
                table_id, version = word.split(":")
                on_table(int(table_id), int(version))

        with _reporting_loss():
            while not await self._connection.fetchval(_TRY_LOCK):
                await asyncio.sleep(CHECK_SECONDS)
            await self._connection.add_listener(_CHANNEL, hear)

    async def hold(self) -> None:
        """Raises StoreUnavailable once the lock may be lost. Never returns."""
        closed = asyncio.Event()
        self._connection.add_termination_listener(lambda _connection: closed.set())
        with _reporting_loss():
            while True:
                await self._connection.execute("SELECT 1")
                try:
                    await asyncio.wait_for(closed.wait(), CHECK_SECONDS)
                except TimeoutError:
                    continue


@contextmanager
def _reporting_loss() -> Iterator[None]:
    import asyncpg

    try:
        yield
    except (
        OSError,
        asyncpg.PostgresError,
        asyncpg.InterfaceError,
        asyncpg.InternalClientError,
    ) as error:
        raise StoreUnavailable(str(error) or type(error).__name__) from error
