"""Connecting to PostgreSQL, and checking that a server will do."""

import asyncio
import secrets
from contextlib import suppress
from functools import cache
from typing import Any

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from durak_bot.errors import HostError

from .urls import connection_limit, describe, libpq_dsn, schema_of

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

_FEWEST_CONNECTIONS = LISTENERS + 1
_SPARE_CONNECTIONS = 2  # for `check` or a console
_NOTIFY_SECONDS = 3.0
_ALLOWED_CONNECTIONS = """
    SELECT least(
        nullif(rolconnlimit, -1),
        nullif(datconnlimit, -1),
        current_setting('max_connections')::int
            - current_setting('superuser_reserved_connections')::int
    )
    FROM pg_roles, pg_database WHERE rolname = session_user AND datname = current_database()
"""


def postgres_engine(
    url: URL, connections: int = MOST_CONNECTIONS, is_patient: bool = False
) -> AsyncEngine:
    _connection_class()  # Explains a missing driver before SQLAlchemy fails on it.
    return create_async_engine(
        "postgresql+asyncpg://",
        async_creator=lambda: connect_postgres(url, is_patient),
        pool_size=connections - LISTENERS,
        max_overflow=0,
        pool_timeout=WAIT_SECONDS,
        hide_parameters=True,
    )


async def connect_postgres(url: URL, is_patient: bool = False) -> Any:
    connection = await _connect_bare(url, PATIENT_SECONDS if is_patient else WAIT_SECONDS)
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


async def _connect_bare(url: URL, answer_seconds: float = WAIT_SECONDS) -> Any:
    """Changes no session setting, since a pooler may lend its session to another program."""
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
            """The driver's `close` would wait for ever on a server that does not answer."""
            self.terminate()

    return Abrupt


def notify(channel: str, word: str) -> str:
    """The statement as text, since only text can share a round trip with COMMIT."""
    escaped = word.replace("\\", "\\\\").replace("'", "''")
    return f"NOTIFY {channel}, E'{escaped}'"


async def examine_server(url: URL) -> int:
    """How many connections the bot may hold. Raises HostError if the server will not do."""
    connection = await _connect_bare(url)
    try:
        if not await _is_direct(connection) and not await _keeps_sessions(connection, url):
            raise HostError(
                f"{describe(url)} is a pooler in transaction mode, such as PgBouncer, which "
                "breaks the bot's locks and notifications. Put the provider's direct or "
                "session-mode address in DATABASE_URL."
            )
        if await connection.fetchval("SHOW transaction_read_only") == "on":
            raise HostError(f"{describe(url)} is read-only. Point DATABASE_URL at the primary.")
        schema = schema_of(url)
        if schema and not await connection.fetchval(
            "SELECT to_regnamespace(quote_ident($1))", schema
        ):
            raise HostError(
                f"{describe(url)} has no schema {schema}. Create it, or change DATABASE_URL."
            )
        allowed = await connection.fetchval(_ALLOWED_CONNECTIONS)
    finally:
        connection.terminate()
    if allowed < _FEWEST_CONNECTIONS:
        raise HostError(
            f"{describe(url)} allows this user {allowed} connections, and the bot needs "
            f"{_FEWEST_CONNECTIONS}. Raise that limit, or choose a larger plan."
        )
    wanted = min(MOST_CONNECTIONS, allowed - _SPARE_CONNECTIONS, connection_limit(url) or allowed)
    return int(max(_FEWEST_CONNECTIONS, wanted))


async def _is_direct(connection: Any) -> bool:
    """A pooler gives its clients a process id that is not the server's."""
    pid = int(connection.get_server_pid())
    return bool(await connection.execute(f"SELECT WHERE pg_backend_pid() = {pid}") == "SELECT 1")


async def _keeps_sessions(listener: Any, url: URL) -> bool:
    """Whether LISTEN works. It avoids prepared statements, which a pooler may break too."""
    channel, heard = f"durak_probe_{secrets.token_hex(4)}", asyncio.Event()
    await listener.add_listener(channel, lambda *_: heard.set())
    other = await _connect_bare(url)
    try:
        await other.execute(f"NOTIFY {channel}")
    finally:
        other.terminate()
    with suppress(TimeoutError):
        async with asyncio.timeout(_NOTIFY_SECONDS):
            await heard.wait()
    await listener.execute(f"UNLISTEN {channel}")
    return heard.is_set()
