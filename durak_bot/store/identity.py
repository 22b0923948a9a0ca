"""Which bot a database belongs to. Its messages and its people's consent are that bot's alone."""

from typing import NamedTuple

import sqlalchemy
from sqlalchemy import URL, delete, inspect, select, update

from durak_bot.errors import HostError

from . import schema, tournaments
from .database import Connection, Database
from .upserts import replace, upsert
from .urls import describe

_HOLDER = select(schema.bot.c.bot_id, schema.bot.c.username)


class Identity(NamedTuple):
    id: int
    username: str


async def claim(database: Database, bot: Identity) -> None:
    """A database that names no bot takes this one. Raises HostError if it names another."""
    async with database.write() as connection:
        await connection.execute(upsert(connection, schema.bot), _row(bot))
        await connection.run_sync(refuse_another_bot, database.url, bot.id)
        await connection.execute(update(schema.bot).values(username=bot.username))


async def find(connection: Connection) -> Identity | None:
    return await connection.run_sync(_peek)


def _peek(connection: sqlalchemy.Connection) -> Identity | None:
    """It also works on a database that is not migrated yet."""
    if not inspect(connection).has_table(schema.bot.name):
        return None
    row = connection.execute(_HOLDER).first()
    return Identity(*row) if row else None


def refuse_another_bot(connection: sqlalchemy.Connection, url: URL, bot_id: int | None) -> None:
    if bot_id and (holder := _peek(connection)) and holder.id != bot_id:
        raise HostError(
            f"The database {describe(url)} belongs to @{holder.username}, and BOT_TOKEN is another "
            "bot's. Give each bot its own DATABASE_URL or, to replace the old bot for good, run: "
            "durak-bot hand-over"
        )


async def transfer(connection: Connection, bot: Identity) -> None:
    """Give the database to `bot`, and forget the old bot's messages and who had started it."""
    for table in (schema.inbox, schema.outbox, schema.screens, schema.presentations):
        await connection.execute(delete(table))
    for table in (schema.calls, schema.challenges, schema.panels, schema.puzzle_takers):
        await connection.execute(delete(table))
    await tournaments.archive_all(connection)
    await connection.execute(update(schema.people).values(reachable=False))
    await connection.execute(update(schema.chats).values(greeted=False))
    tables = schema.tables
    await connection.execute(update(tables).where(~tables.c.settled).values(settled=True))
    await connection.execute(replace(connection, schema.bot), _row(bot))


def _row(bot: Identity) -> dict[str, object]:
    return {"id": 1, "bot_id": bot.id, "username": bot.username, "maintenance_since": None}
