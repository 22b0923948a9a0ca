"""SQLite's files hold names and live hands, so only their owner may read them."""

import glob
import logging
import stat
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

OWNER_ONLY = 0o600
_ENDINGS = ("", "-wal", "-shm", "-journal", ".lock", ".replaced-*")


def keep_private(database: Path) -> None:
    """SQLite gives each log that it makes later the permissions of the database."""
    database = database.resolve()
    with suppress(FileExistsError):
        database.touch(OWNER_ONLY, exist_ok=False)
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
