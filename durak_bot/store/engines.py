"""Engines, set up as each database needs."""

from functools import cache
from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from durak_bot.errors import HostError

from . import sqlite_driver
from .urls import libpq_dsn, schema_of

WAIT_SECONDS = 4.0  # for a connection, and for each answer
PATIENT_SECONDS = 900.0
MOST_CONNECTIONS = 10
LISTENERS = 2  # connections outside the pool
# The server must free the locks of a worker that vanished without closing its socket.
_SESSION = {
    "tcp_keepalives_idle": "2",
    "tcp_keepalives_interval": "1",
    "tcp_keepalives_count": "2",
}
_HASTY_SESSION = {"idle_in_transaction_session_timeout": "10s", "lock_timeout": "2s"}
_SET = "SELECT set_config(name, value, false) FROM unnest($1::text[], $2::text[]) s(name, value)"


def sqlite_engine(url: URL, *, foreign_keys: bool = True) -> AsyncEngine:
    """An engine of one connection."""
    engine = create_async_engine(
        url,
        pool_size=1,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        pool_reset_on_return=None,
        hide_parameters=True,
        async_creator=lambda: sqlite_driver.connect(str(url.database)),
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "secure_delete=ON",
            "temp_store=MEMORY",
            f"foreign_keys={foreign_keys}",
        ):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def postgres_engine(
    url: URL, connections: int = MOST_CONNECTIONS, is_patient: bool = False
) -> AsyncEngine:
    _connection_class()  # or SQLAlchemy would be the first to miss the driver
    engine = create_async_engine(
        "postgresql+asyncpg://",
        async_creator=lambda: connect_postgres(url, is_patient),
        pool_size=connections - LISTENERS,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        hide_parameters=True,
    )

    @event.listens_for(engine.sync_engine, "handle_error")
    def distrust_the_pool(context: ExceptionContext) -> None:
        """Where one connection has gone silent, the idle ones have too."""
        if isinstance(context.original_exception, TimeoutError):
            context.invalidate_pool_on_disconnect = True

    return engine


async def connect_postgres(url: URL, is_patient: bool = False) -> Any:
    connection = await connect_bare(url, PATIENT_SECONDS if is_patient else WAIT_SECONDS)
    settings = _SESSION | ({} if is_patient else _HASTY_SESSION)
    if schema := schema_of(url):
        settings["search_path"] = '"{}"'.format(schema.replace('"', '""'))
    try:
        await connection.execute(
            _SET, list(settings), list(settings.values()), timeout=WAIT_SECONDS
        )
    except BaseException:
        connection.terminate()
        raise
    return connection


async def connect_bare(url: URL, answer_seconds: float = WAIT_SECONDS) -> Any:
    """With nothing set, since a pooler may lend its session to another program."""
    connection_class = _connection_class()
    import asyncpg

    return await asyncpg.connect(
        libpq_dsn(url),
        timeout=WAIT_SECONDS,
        command_timeout=answer_seconds,
        connection_class=connection_class,
    )


@cache
def _connection_class() -> Any:
    try:
        import asyncpg
    except ImportError:
        raise HostError(
            "PostgreSQL needs its driver. Install it with: pip install asyncpg"
        ) from None

    class Abrupt(asyncpg.Connection):  # type: ignore[misc]
        async def close(self, *, timeout: float | None = None) -> None:
            """The driver's own waits without end for a silent server to confirm a cancel."""
            self.terminate()

    return Abrupt
