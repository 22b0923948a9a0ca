"""Links and buttons name a table or a tournament by its id, and outlive any database.

A restored or a new one would give out ids again that they still name. So at each start the ids
skip ahead to a number that follows the clock, faster than any bot can use them up.
"""

from sqlalchemy import text

from .database import Connection, Database
from .schema import tables, tournaments

_NUMBERING_LOCK = 0x6475_7261_6B07


async def skip_to(database: Database, last_id: int) -> None:
    """A sequence that is already past `last_id` stays where it is."""
    skip = _skip_in_postgres if database.is_shared else _skip_in_sqlite
    async with database.write() as connection:
        for table in (tables, tournaments):
            await skip(connection, table.name, last_id)


async def _skip_in_sqlite(connection: Connection, name: str, last_id: int) -> None:
    values = {"name": name, "last": last_id}
    raising = text("UPDATE sqlite_sequence SET seq = max(seq, :last) WHERE name = :name")
    if not (await connection.execute(raising, values)).rowcount:
        await connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)


async def _skip_in_postgres(connection: Connection, name: str, last_id: int) -> None:
    # Of two workers that start together, the one with the lower number must not come second.
    await connection.execute(text(f"SELECT pg_advisory_xact_lock({_NUMBERING_LOCK})"))
    raising = text(
        "SELECT setval(sequence, :last) FROM pg_get_serial_sequence(:name, 'id') sequence "
        "WHERE coalesce(pg_sequence_last_value(sequence::regclass), 0) < :last"
    )
    await connection.execute(raising, {"name": name, "last": last_id})
