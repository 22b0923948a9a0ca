"""What workers on one PostgreSQL database tell each other, and which of them sends."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from enum import StrEnum
from typing import Any, Self

from sqlalchemy import URL, text

from .database import Connection
from .errors import StoreUnavailable
from .postgres import connect_postgres

_SENDER_LOCK = 0x6475_7261_6B02
# Two bots may have a schema each in one database.
_LOCK_KEY = f"{_SENDER_LOCK} # hashtext(current_schema())::bigint"
_TRY_LOCK = f"SELECT pg_try_advisory_lock({_LOCK_KEY})"
# A frozen worker's kernel keeps its socket alive. PostgreSQL has this setting from version 14.
_LIMIT_SILENCE = (
    "SELECT set_config(name, $1, false) FROM pg_settings WHERE name = 'idle_session_timeout'"
)
SILENCE_SECONDS = 10
CHECK_SECONDS = 1.0


class Channel(StrEnum):
    TABLES = "durak_tables"
    TOURNAMENTS = "durak_tournaments"
    SENDER = "durak_sender"
    NOTICES = "durak_notices"


async def keep_senders_out(connection: Connection) -> bool:
    """Until the transaction ends. False if a worker is sending."""
    return bool(await connection.scalar(text(f"SELECT pg_try_advisory_xact_lock({_LOCK_KEY})")))


class Listener:
    """A connection of its own, for what lasts as long as a session: listening, and a lock."""

    def __init__(self, connection: Any) -> None:
        self._connection = connection

    @classmethod
    @asynccontextmanager
    async def connect(cls, url: URL, silence_seconds: int = SILENCE_SECONDS) -> AsyncIterator[Self]:
        """The server ends the session of a worker that is silent for that long."""
        with _reporting_loss():
            connection = await connect_postgres(url)
        try:
            with _reporting_loss():
                await connection.execute(_LIMIT_SILENCE, f"{silence_seconds}s")
            yield cls(connection)
        finally:
            connection.terminate()

    async def listen(self, channel: Channel, hear: Callable[[str], None]) -> None:
        with _reporting_loss():
            await self._connection.add_listener(str(channel), lambda *call: hear(call[-1]))

    async def take_sender_lock(self, check_seconds: float = CHECK_SECONDS) -> None:
        """Wait for the lock. The server frees it when this session ends."""
        with _reporting_loss():
            while not await self._connection.fetchval(_TRY_LOCK):
                await asyncio.sleep(check_seconds)

    async def hold(self, check_seconds: float = CHECK_SECONDS) -> None:
        """Raises StoreUnavailable once the session may be lost. Never returns."""
        closed = asyncio.Event()
        self._connection.add_termination_listener(lambda _connection: closed.set())
        with _reporting_loss():
            while True:
                await self._connection.execute("SELECT 1")
                # Python 3.11's wait_for drops a cancellation that comes with the result.
                with suppress(TimeoutError):
                    async with asyncio.timeout(check_seconds):
                        await closed.wait()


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
