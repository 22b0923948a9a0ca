"""Opening a SQLite file: its engine, its lock and its permissions."""

import glob
import logging
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from durak_bot.errors import HostError

from . import sqlite_driver

log = logging.getLogger(__name__)

_OLDEST_SQLITE = (3, 35)  # for RETURNING
_WAIT_SECONDS = 4.0  # for the connection
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "secure_delete=ON", "temp_store=MEMORY")
_OWNER_ONLY = 0o600
_ENDINGS = ("", "-wal", "-shm", "-journal", ".lock", ".replaced-*")


def sqlite_engine(url: URL, *, foreign_keys: bool = True, only_reads: bool = False) -> AsyncEngine:
    """An engine of one connection."""
    engine = create_async_engine(
        url,
        pool_size=1,
        max_overflow=0,
        pool_timeout=_WAIT_SECONDS,
        pool_reset_on_return=None,
        hide_parameters=True,
        async_creator=lambda: sqlite_driver.connect(str(url.database), only_reads),
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        cursor = connection.cursor()
        for pragma in (*_PRAGMAS, f"foreign_keys={foreign_keys}"):
            cursor.execute(f"PRAGMA {pragma}")
        cursor.close()

    return engine


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise HostError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the bot needs "
            f"{_OLDEST_SQLITE[0]}.{_OLDEST_SQLITE[1]} or later. Use a newer system, the Docker "
            "image, or a PostgreSQL DATABASE_URL."
        )


@contextmanager
def claim_file(url: URL) -> Iterator[None]:
    """Keep other bots from the file, and other users from the names and hands in it."""
    try:
        with FileLock(f"{url.database}.lock", timeout=0, mode=_OWNER_ONLY):
            _keep_private(Path(str(url.database)))
            yield
    except Timeout:
        raise HostError(
            f"Another durak-bot is using {url.database}. Stop it first, "
            "or move to PostgreSQL to run several."
        ) from None


def _keep_private(database: Path) -> None:
    """SQLite gives each log that it makes later the permissions of the database."""
    database = database.resolve()
    with suppress(FileExistsError):
        database.touch(_OWNER_ONLY, exist_ok=False)
    for ending in _ENDINGS:
        for path in database.parent.glob(glob.escape(database.name) + ending):
            with suppress(FileNotFoundError):
                _shut_others_out(path)


def _shut_others_out(path: Path) -> None:
    mode = path.stat().st_mode
    if stat.S_ISREG(mode) and mode & (stat.S_IRWXG | stat.S_IRWXO):
        try:
            path.chmod(mode & stat.S_IRWXU)
        except OSError as error:
            log.warning(
                "Other users can read %s, and I cannot change that: %s", path, error.strerror
            )
