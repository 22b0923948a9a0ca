import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory

from durak_bot.errors import HostError
from durak_bot.store import Database, migrate
from durak_bot.store.schema import metadata
from durak_bot.store.urls import parse_database_url


def differences(connection):
    options = {"compare_type": True, "compare_server_default": True}
    return compare_metadata(MigrationContext.configure(connection, opts=options), metadata)


async def test_the_migrations_build_exactly_the_schema(empty_database_url):
    async with Database.open(empty_database_url) as database, database.read() as connection:
        assert await connection.run_sync(differences) == []


async def test_workers_that_migrate_at_the_same_moment_all_succeed(postgres_url):
    url = parse_database_url(postgres_url)
    await asyncio.gather(*(migrate.upgrade(url) for _ in range(4)))
    async with Database.connect(url) as database, database.read() as connection:
        assert await connection.run_sync(differences) == []


@pytest.fixture
async def old_file(tmp_path):
    """A database with one table, and a seat that refers to it."""
    path = tmp_path / "durak.db"
    async with Database.open(str(path)) as database, database.write() as connection:
        await connection.exec_driver_sql(
            "INSERT INTO tables (id, status, version, format, state, settled, updated_at) "
            "VALUES (1, 'lobby', 1, 1, '', 0, 0)"
        )
        await connection.exec_driver_sql("INSERT INTO seats VALUES (1, 7, 'live')")
    return path


@pytest.fixture
def add_migration(old_file, tmp_path, monkeypatch):
    config = migrate.alembic_config()
    scripts = ScriptDirectory.from_config(config)
    folder = shutil.copytree(scripts.dir, tmp_path / "migrations")
    config.set_main_option("script_location", str(folder))
    monkeypatch.setattr(migrate, "alembic_config", lambda: config)

    def add(*lines):
        head = f"revision, down_revision = 'next', {scripts.get_current_head()!r}"
        body = "".join(f"    {line}\n" for line in lines)
        source = f"from alembic import op\n{head}\ndef upgrade():\n{body}"
        (folder / "versions" / "next.py").write_text(source)

    return add


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return "\n".join(database.iterdump())


async def test_rebuilding_a_table_keeps_the_rows_that_refer_to_it(old_file, add_migration):
    add_migration(
        "with op.batch_alter_table('tables', recreate='always') as batch:",
        "    batch.drop_column('format')",
    )
    async with Database.open(str(old_file)) as database, database.read() as connection:
        assert (await connection.exec_driver_sql("SELECT * FROM seats")).all() == [(1, 7, "live")]
        assert (await connection.exec_driver_sql("PRAGMA foreign_keys")).scalar() == 1
    assert "format" not in dump(old_file)


@pytest.mark.parametrize("last_step", ["op.execute('DELETE FROM tables')", "raise RuntimeError"])
async def test_a_migration_that_orphans_rows_or_fails_changes_nothing(
    old_file, add_migration, last_step
):
    before = dump(old_file)
    add_migration("op.drop_table('outbox')", last_step)
    with pytest.raises(HostError):
        async with Database.open(str(old_file)):
            pass
    assert dump(old_file) == before
