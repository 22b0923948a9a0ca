"""`durak-bot backup` and `durak-bot restore`. A backup of either database is a SQLite file."""

import asyncio
import itertools
import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, inspect, text
from sqlalchemy.exc import DBAPIError

from durak_bot.atomic_write import atomic_write
from durak_bot.errors import HostError
from durak_bot.store.database import Database
from durak_bot.store.errors import explaining_failure
from durak_bot.store.migrate import pending_migrations, upgrade
from durak_bot.store.postgres import postgres_engine
from durak_bot.store.schema import metadata, tables
from durak_bot.store.signals import keep_senders_out
from durak_bot.store.urls import describe, parse_database_url

from .copy import copy_rows, copy_to_sqlite
from .inspection import existing_sqlite, is_damaged, refuse_damage

_HEADER = b"SQLite format 3\0"
# SQLite would replay these into whichever file has the database's name.
_LOGS = ("-wal", "-journal")
_COMPANIONS = (*_LOGS, "-shm", ".lock")


def back_up(url_text: str, target: Path) -> None:
    """Blocks no writer. An older backup at `target` is replaced only by a whole new one."""
    url = parse_database_url(url_text)
    with explaining_failure(url):
        if url.get_backend_name() != "sqlite":
            asyncio.run(_back_up_postgres(url, target))
            return
        with existing_sqlite(url) as connection:
            refuse_damage(connection, url)
            with _new_backup(target, Path(str(url.database))) as draft:
                connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))


async def _back_up_postgres(url: URL, target: Path) -> None:
    engine = postgres_engine(url, is_patient=True)
    try:
        # Every table is read as of one moment.
        async with engine.execution_options(isolation_level="REPEATABLE READ").connect() as source:
            with _new_backup(target) as draft:
                await source.run_sync(copy_to_sqlite, url, draft)
    finally:
        await engine.dispose()


@contextmanager
def _new_backup(target: Path, live: Path | None = None) -> Iterator[Path]:
    try:
        _refuse_to_overwrite(live, target.resolve())
        with atomic_write(target) as draft:
            yield draft
    except (OSError, DBAPIError) as error:
        cause = error.strerror if isinstance(error, OSError) else error.orig
        if not isinstance(cause, str | sqlite3.Error):
            raise  # PostgreSQL failed, not the disk
        raise HostError(
            f"Cannot write {target}: {cause}. Choose a writable folder with room for it."
        ) from None


def _refuse_to_overwrite(live: Path | None, target: Path) -> None:
    is_live = live and target.exists() and target.samefile(live)
    if is_live or (live and target in (Path(f"{live}{ending}") for ending in _COMPANIONS)):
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


def restore(url_text: str, backup: Path) -> Path | None:
    """Returns where the replaced database is kept, if there was one."""
    url = parse_database_url(url_text)
    is_sqlite = url.get_backend_name() == "sqlite"
    # What is replaced in PostgreSQL is kept in the working directory, under the usual name.
    live = Path(str(url.database)) if is_sqlite else Path("durak.db").absolute()
    try:
        if not backup.is_file():
            raise HostError(f"There is no file {backup}. Give the path of a backup.")
        if not is_sqlite:
            with TemporaryDirectory(dir=live.parent, prefix=f"{live.name}.") as folder:
                _copy_checked(backup, ready := Path(folder, live.name))
                with explaining_failure(url):
                    return asyncio.run(_replace_in_postgres(url_text, ready, _name_to_keep(live)))
        if live.exists() and backup.samefile(live):
            raise HostError(f"{backup} is the live database. Give the path of a backup.")
        with FileLock(f"{live}.lock", timeout=0):
            return _replace(live, backup)
    except Timeout:
        raise HostError(f"A durak-bot is using {live}. Stop it first.") from None
    except OSError as error:
        raise HostError(
            f"Cannot restore {backup}: {error.strerror}. "
            f"Run as the bot's user, with room for a copy of both databases in {live.parent}."
        ) from None


async def _replace_in_postgres(url_text: str, ready: Path, kept: Path) -> Path | None:
    """The rows change in one transaction, so a failure leaves the old ones."""
    url = parse_database_url(url_text)
    async with (
        Database.open(str(ready)) as source,
        Database.connect(url, is_patient=True) as target,
        target.write() as connection,
    ):
        if not await keep_senders_out(connection):
            raise HostError(f"A durak-bot is using {describe(url)}. Stop it first.")
        if await connection.run_sync(lambda sync: inspect(sync).has_table(tables.name)):
            await _back_up_postgres(url, kept)
        await upgrade(url)
        await connection.execute(text(f"TRUNCATE {', '.join(metadata.tables)}"))
        await copy_rows(source, connection)
    return kept if kept.exists() else None


def _replace(live: Path, backup: Path) -> Path | None:
    """All that needs room on the disk is done before the live files are touched."""
    with TemporaryDirectory(dir=live.parent, prefix=f"{live.name}.") as folder:
        ready = Path(folder, live.name)
        with atomic_write(ready) as draft:
            _copy_checked(backup, draft)
        kept = _keep(live)
        _give_to_owner(live if live.exists() else live.parent, ready, kept, Path(f"{live}.lock"))
        Path(f"{live}-shm").unlink(missing_ok=True)
        ready.replace(live)
    return kept


def _give_to_owner(model: Path, *made: Path | None) -> None:
    """The bot's own user must be able to open what root has restored."""
    if sys.platform != "win32" and os.geteuid() == 0:
        owner = model.stat()
        for path in filter(None, made):
            os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)


def _copy_checked(backup: Path, copy: Path) -> None:
    url = URL.create("sqlite", database=str(backup.resolve()))
    try:
        with existing_sqlite(url) as connection:
            if fault := _find_fault(connection, url):
                raise HostError(f"{backup} {fault}. Nothing was changed.")
            connection.exec_driver_sql("VACUUM INTO ?", (str(copy),))
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        raise HostError(f"Cannot restore {backup}: {cause}. Nothing was changed.") from None


def _find_fault(connection: Connection, url: URL) -> str | None:
    if is_damaged(connection):
        return "is damaged: choose another backup"
    if not {"alembic_version", tables.name} <= set(inspect(connection).get_table_names()):
        return "is not a backup of this bot: give a file that `durak-bot backup` wrote"
    try:
        pending_migrations(connection, url)
    except HostError:
        return "was written by a newer durak-bot: upgrade the bot first"
    return None


def _name_to_keep(live: Path) -> Path:
    names = (Path(f"{live}.replaced-{number}") for number in itertools.count(1))
    return next(
        name for name in names if not any(Path(f"{name}{e}").exists() for e in ("", *_LOGS))
    )


def _keep(live: Path) -> Path | None:
    """Copy the live database aside with its logs. It is not opened, since it may be damaged."""
    kept = _name_to_keep(live)
    if live.exists():
        with atomic_write(kept) as draft:
            shutil.copyfile(live, draft)
    for ending in _LOGS:
        if (log := Path(f"{live}{ending}")).exists():
            log.rename(f"{kept}{ending}")
    return kept if kept.exists() else None
