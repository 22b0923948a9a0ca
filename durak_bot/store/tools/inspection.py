"""Looking at a database without making, locking or changing it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, text

from durak_bot.errors import HostError
from durak_bot.store import identity
from durak_bot.store.errors import explaining_failure
from durak_bot.store.migrate import pending_migrations
from durak_bot.store.postgres import examine_server, postgres_engine
from durak_bot.store.sqlite import require_recent_sqlite
from durak_bot.store.urls import describe, parse_database_url

_BUSY_SECONDS = 10.0
_MAY_CREATE = text("SELECT has_schema_privilege(current_schema(), 'CREATE')")


async def examine(url_text: str, bot_id: int | None = None) -> str:
    """The database's state in a sentence. Raises HostError if the bot could not use it."""
    url = parse_database_url(url_text)
    with explaining_failure(url):
        if url.get_backend_name() == "sqlite":
            pending = _examine_sqlite(url, bot_id)
        else:
            pending = await _examine_postgres(url, bot_id)
    if pending is None:
        return f"{describe(url)} will be made at the first start."
    state = "will be migrated at the next start" if pending else "is up to date"
    return f"{describe(url)} {state}."


@contextmanager
def existing_sqlite(url: URL) -> Iterator[Connection]:
    """A connection to a file that is there already, and that is left in its own journal mode."""
    path = Path(str(url.database))
    if not path.exists():
        raise HostError(
            f"There is no database at {path}. Run this in the bot's folder, or give the full path."
        )
    # Not mode=ro, which would leave -wal and -shm files behind.
    opened = sqlite3.connect(f"{path.as_uri()}?mode=rw", timeout=_BUSY_SECONDS, uri=True)
    engine = create_engine("sqlite://", creator=lambda: opened, poolclass=NullPool)
    with closing(opened), engine.connect() as connection:
        yield connection


def is_damaged(connection: Connection) -> bool:
    return bool(connection.exec_driver_sql("PRAGMA quick_check(1)").scalar_one() != "ok")


def refuse_damage(connection: Connection, url: URL) -> None:
    if is_damaged(connection):
        raise HostError(
            f"The database {describe(url)} is damaged. Restore a backup: durak-bot restore FILE"
        )


def _examine_sqlite(url: URL, bot_id: int | None) -> int | None:
    require_recent_sqlite()
    path = Path(str(url.database))
    for needed in (path.parent, path, Path(f"{path}.lock")):
        if needed.exists() and not os.access(needed, os.R_OK | os.W_OK):
            raise HostError(
                f"This user may not write to {needed}. "
                "Run as the user who owns it, or change DATABASE_URL."
            )
    if not path.exists():
        return None
    with existing_sqlite(url) as connection:
        refuse_damage(connection, url)
        identity.refuse_another_bot(connection, url, bot_id)
        return pending_migrations(connection, url)


async def _examine_postgres(url: URL, bot_id: int | None) -> int:
    await examine_server(url)
    engine = postgres_engine(url)
    try:
        async with engine.connect() as connection:
            await connection.run_sync(identity.refuse_another_bot, url, bot_id)
            pending = await connection.run_sync(pending_migrations, url)
            if pending and not await connection.scalar(_MAY_CREATE):
                raise HostError(
                    f"This user may not create tables in {describe(url)}. Make it the owner."
                )
            return pending
    finally:
        await engine.dispose()
