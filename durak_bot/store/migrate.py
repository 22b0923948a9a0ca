"""Bringing the schema up to date with Alembic."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection

from durak_bot.errors import HostError

from .postgres import postgres_engine
from .sqlite import sqlite_engine
from .urls import describe

_MIGRATION_LOCK = 0x6475_7261_6B01


def alembic_config() -> Config:
    package = Path(__file__).resolve().parents[1]
    # A checkout keeps the migrations beside the package; a wheel carries them inside it.
    inside = package / "migrations"
    folder = inside if inside.is_dir() else package.parent / "migrations"
    config = Config()
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    return config


def pending_migrations(connection: Connection, url: URL) -> int:
    """How many migrations the database lacks. Raises HostError if a newer bot wrote it."""
    current = MigrationContext.configure(connection).get_current_revision()
    scripts = ScriptDirectory.from_config(alembic_config())
    newest_first = [script.revision for script in scripts.walk_revisions()]
    if current is None:
        return len(newest_first)
    if current not in newest_first:
        raise HostError(
            f"The database {describe(url)} was written by a newer durak-bot or by another "
            "program. Upgrade the bot, restore a backup, or change DATABASE_URL."
        )
    return newest_first.index(current)


async def upgrade(url: URL) -> None:
    """Apply all migrations in one transaction. Workers that start together take turns."""
    is_sqlite = url.get_backend_name() == "sqlite"
    # With foreign keys on, SQLite's way of altering a table silently deletes dependent rows.
    engine = (
        sqlite_engine(url, foreign_keys=False)
        if is_sqlite
        else postgres_engine(url, is_patient=True)
    )
    try:
        async with engine.begin() as connection:
            await connection.exec_driver_sql(
                "BEGIN IMMEDIATE"
                if is_sqlite
                else f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
            )
            await connection.run_sync(_apply, url)
    finally:
        await engine.dispose()


def upgrade_to(connection: Connection, revision: str) -> None:
    config = alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, revision)


def _apply(connection: Connection, url: URL) -> None:
    if not pending_migrations(connection, url):
        return
    upgrade_to(connection, "head")
    is_sqlite = connection.dialect.name == "sqlite"
    if is_sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise HostError(
            f"Migrating {describe(url)} would leave rows without their table, so nothing was "
            "changed. Restore a backup."
        )
