"""A copy of a SQLite database as it stood at one moment."""

from pathlib import Path

from sqlalchemy.exc import DBAPIError

from durak_bot.atomic_write import atomic_write
from durak_bot.errors import HostError

from .faults import explaining_failure
from .inspection import existing_sqlite, refuse_damage
from .urls import parse_database_url

_HEADER = b"SQLite format 3\0"
_COMPANIONS = ("-wal", "-shm", "-journal", ".lock")


def back_up(url_text: str, target: Path) -> None:
    """Holds up no writer. An older backup at `target` is replaced only by a whole new one."""
    url = parse_database_url(url_text)
    if url.get_backend_name() != "sqlite":
        raise HostError(
            "This command backs up SQLite. For PostgreSQL, run: "
            f'pg_dump --format=custom --file={target} "$DATABASE_URL"'
        )
    with explaining_failure(url), existing_sqlite(url) as connection:
        refuse_damage(connection, url)
        try:
            _refuse_to_overwrite(Path(str(url.database)), target.resolve())
            with atomic_write(target) as draft:
                connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))
        except (OSError, DBAPIError) as error:
            cause = error.strerror if isinstance(error, OSError) else error.orig
            raise HostError(
                f"Cannot write {target}: {cause}. Choose a writable folder with room for it."
            ) from None


def _refuse_to_overwrite(live: Path, target: Path) -> None:
    is_live = target.exists() and target.samefile(live)
    if is_live or target in (Path(f"{live}{ending}") for ending in _COMPANIONS):
        raise HostError(f"{target} is part of the live database. Choose another name.")
    # SQLite would replay that log into the new file.
    if Path(f"{target}-wal").exists():
        raise HostError(f"{target} is a database in use. Choose another name.")
    if target.exists() and not _is_replaceable(target):
        raise HostError(f"{target} exists and is not a backup. Give the name of a new file.")


def _is_replaceable(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_HEADER)) in (_HEADER, b"")
