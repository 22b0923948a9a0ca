"""Which message shows a tournament, and how recent it is."""

from typing import NamedTuple

from sqlalchemy import select, update

from .database import Connection
from .schema import bulletins
from .upserts import upsert


class BulletinRow(NamedTuple):
    tournament_id: int
    chat_id: int
    message_id: int | None = None
    version: int = 0
    posting: int = 0  # the last request for a new message that was carried out
    has_podium: bool = False


async def find(connection: Connection, tournament_id: int) -> tuple[BulletinRow | None, int]:
    """The row, and how often a new message was asked for."""
    query = select(bulletins).filter_by(tournament_id=tournament_id)
    row = (await connection.execute(query)).first()
    return (BulletinRow(*row[:-1]), row.reposts) if row else (None, 0)


async def save(connection: Connection, row: BulletinRow) -> None:
    statement = upsert(connection, bulletins, *BulletinRow._fields[1:])
    await connection.execute(statement, row._asdict() | {"reposts": 0})


async def ask_for_repost(connection: Connection, tournament_id: int) -> None:
    """Does nothing for a tournament that has no message yet."""
    statement = update(bulletins).filter_by(tournament_id=tournament_id)
    await connection.execute(statement.values(reposts=bulletins.c.reposts + 1))
