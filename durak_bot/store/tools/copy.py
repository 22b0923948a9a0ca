"""`durak-bot migrate`, and copying every row between SQLite and PostgreSQL."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from pathlib import Path
from typing import Any

import sqlalchemy
from sqlalchemy import URL, MetaData, Table, func, insert, inspect, select, text
from sqlalchemy.exc import DBAPIError

from durak_bot.errors import HostError
from durak_bot.store.database import Connection, Database
from durak_bot.store.errors import explaining_failure
from durak_bot.store.migrate import pending_migrations, upgrade_to
from durak_bot.store.schema import metadata, tables
from durak_bot.store.urls import describe, parse_database_url

from .inspection import existing_sqlite

BATCH = 2000
_LAST_ID = text("SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id')::regclass)")


async def migrate(url_text: str) -> str:
    async with Database.open(url_text) as database:
        return f"{describe(database.url)} is up to date."


async def copy_to_postgres(source_text: str, target_text: str) -> str:
    """Copy every row, or none. The source's lock keeps its bot from running meanwhile."""
    _check_direction(source_text, target_text)
    async with (
        Database.open(source_text) as source,
        Database.open(target_text, is_patient=True) as target,
    ):
        with explaining_failure(target.url):
            async with target.write() as connection:
                await _claim_empty(connection, describe(target.url))
                copied = await copy_rows(source, connection)
    return f"Copied {copied:,} rows from {describe(source.url)} to {describe(target.url)}."


async def copy_rows(source: Database, target: Connection) -> int:
    """From SQLite into PostgreSQL's empty tables."""
    copied = [await _copy(source, target, table) for table in metadata.sorted_tables]
    await _continue_numbering(source, target)
    return sum(copied)


def copy_to_sqlite(source: sqlalchemy.Connection, url: URL, empty_file: Path) -> None:
    """It keeps the source's version of the schema, so that it can be taken before an upgrade."""
    if not inspect(source).has_table(tables.name):
        raise HostError(f"No bot has run on {describe(url)}. Check DATABASE_URL.")
    pending_migrations(source, url)  # refuses a newer version
    with existing_sqlite(URL.create("sqlite", database=str(empty_file))) as target:
        upgrade_to(target, source.scalar(text("SELECT version_num FROM alembic_version")))
        schema = MetaData()
        schema.reflect(target, only=lambda name, _: name != "alembic_version")
        for table in schema.tables.values():
            with source.execute(select(table).execution_options(yield_per=BATCH)) as result:
                for rows in result.mappings().partitions():
                    target.execute(insert(table), [dict(row) for row in rows])
        numbered = text("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
        target.execute(text("DELETE FROM sqlite_sequence"))
        for name in target.scalars(numbered).all():
            last = {"name": name, "id": source.scalar(_LAST_ID, {"name": name}) or 0}
            target.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :id)"), last)
        target.commit()


def _check_direction(source_text: str, target_text: str) -> None:
    try:
        source = parse_database_url(source_text)
    except HostError as error:
        raise HostError(str(error).replace("DATABASE_URL", "--from")) from None
    backends = source.get_backend_name(), parse_database_url(target_text).get_backend_name()
    if backends != ("sqlite", "postgresql"):
        raise HostError(
            "Data moves from SQLite to PostgreSQL. "
            "Give the SQLite file to --from, and set DATABASE_URL to the PostgreSQL database."
        )
    with explaining_failure(source), existing_sqlite(source) as connection:
        if not inspect(connection).has_table(tables.name):
            raise HostError(f"{describe(source)} is not this bot's database. Check --from.")


async def _claim_empty(connection: Connection, name: str) -> None:
    await connection.execute(text(f"LOCK TABLE {', '.join(metadata.tables)} IN EXCLUSIVE MODE"))
    for table in metadata.sorted_tables:
        if (await connection.execute(select(table).limit(1))).first():
            raise HostError(
                f"{name} is not empty, so nothing was copied. "
                "Set DATABASE_URL to a new database that no bot has run on."
            )


async def _copy(source: Database, target: Connection, table: Table) -> int:
    count = 0
    async with aclosing(_batches(source, table)) as batches:
        async for rows in batches:
            try:
                await target.execute(insert(table), rows)
            except DBAPIError as error:
                cause = str(error.orig).partition("\n")[0]
                raise HostError(
                    f"PostgreSQL refused rows of `{table.name}` ({cause}), so nothing was copied. "
                    "Mend that and run this again."
                ) from None
            count += len(rows)
    return count


async def _batches(source: Database, table: Table) -> AsyncGenerator[list[dict[str, Any]]]:
    with explaining_failure(source.url):
        async with source.read() as connection, connection.stream(select(table)) as result:
            async for rows in result.mappings().partitions(BATCH):
                yield [dict(row) for row in rows]


async def _continue_numbering(source: Database, target: Connection) -> None:
    """From the last id given out, which may be higher than any that is still stored."""
    async with source.read() as connection:
        last_ids = await connection.execute(text("SELECT name, seq FROM sqlite_sequence"))
    for name, last_id in last_ids:
        if name in metadata.tables and last_id:
            sequence = func.pg_get_serial_sequence(name, "id")
            await target.execute(select(func.setval(sequence, last_id)))
