"""What the bot needs of a database. The start and `check` ask alike."""

import asyncio
import secrets
import sqlite3
from contextlib import suppress
from typing import Any

from sqlalchemy import URL

from durak_bot.errors import HostError

from .engines import LISTENERS, MOST_CONNECTIONS, connect_bare
from .urls import connection_limit, describe, schema_of

OLDEST_SQLITE = (3, 35)  # for RETURNING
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


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise HostError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{OLDEST_SQLITE[0]}.{OLDEST_SQLITE[1]} or later. Use a newer system, the Docker "
            "image, or a PostgreSQL DATABASE_URL."
        )


async def examine_server(url: URL) -> int:
    """How many connections the bot may hold. Raises HostError if the server will not do."""
    connection = await connect_bare(url)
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
    pid = int(connection.get_server_pid())
    return bool(await connection.execute(f"SELECT WHERE pg_backend_pid() = {pid}") == "SELECT 1")


async def _keeps_sessions(listener: Any, url: URL) -> bool:
    """Without prepared statements, which such a pooler breaks too."""
    channel, heard = f"durak_probe_{secrets.token_hex(4)}", asyncio.Event()
    await listener.add_listener(channel, lambda *_: heard.set())
    other = await connect_bare(url)
    try:
        await other.execute(f"NOTIFY {channel}")
    finally:
        other.terminate()
    with suppress(TimeoutError):
        async with asyncio.timeout(_NOTIFY_SECONDS):
            await heard.wait()
    await listener.execute(f"UNLISTEN {channel}")
    return heard.is_set()
