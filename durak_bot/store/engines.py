"""Engines, set up as each database needs."""

from typing import Any

from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from durak_bot.errors import HostError

from . import sqlite_driver
from .urls import libpq_dsn

POSTGRES_WAIT_SECONDS = 10.0


def sqlite_engine(url: URL, *, foreign_keys: bool = True) -> AsyncEngine:
    """An engine of one connection."""
    engine = create_async_engine(
        url,
        pool_size=1,
        max_overflow=0,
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
            f"foreign_keys={foreign_keys}",
        ):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def postgres_engine(url: URL) -> AsyncEngine:
    try:
        return create_async_engine(
            "postgresql+asyncpg://",
            async_creator=lambda: connect_postgres(url, command_timeout=None),
            pool_size=8,
            max_overflow=0,
            pool_timeout=POSTGRES_WAIT_SECONDS,
            hide_parameters=True,
        )
    except ImportError:
        raise HostError(
            "PostgreSQL needs its driver. Install it with: pip install asyncpg"
        ) from None


async def connect_postgres(url: URL, command_timeout: float | None) -> Any:
    import asyncpg

    connection = await asyncpg.connect(
        libpq_dsn(url), timeout=POSTGRES_WAIT_SECONDS, command_timeout=command_timeout
    )
    # The server must free the locks of a worker that vanished without closing its socket.
    await connection.execute(
        "SET tcp_keepalives_idle = 2; SET tcp_keepalives_interval = 1; "
        "SET tcp_keepalives_count = 2; SET idle_in_transaction_session_timeout = '30s'"
    )
    return connection
