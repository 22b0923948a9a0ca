"""Which message shows each part of a table, and how recent it is."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from .database import Connection
from .schema import screens, tables
from .upserts import replace


class ScreenRow(NamedTuple):
    table_id: int
    slot: str
    chat_id: int
    message_id: int | None = None
    is_photo: bool = False
    version: int = 0  # the table's version that the message shows
    posting: int = 0  # the last request for a new message that was carried out
    ask: int = 0  # the last request for a move that reached the player
    asked_at: float = 0.0  # when it did, in play time


async def of_table(connection: Connection, table_id: int) -> dict[str, ScreenRow]:
    rows = await connection.execute(select(screens).where(screens.c.table_id == table_id))
    return {row.slot: ScreenRow(*row) for row in rows}


async def save(connection: Connection, rows: Collection[ScreenRow]) -> None:
    await connection.execute(replace(connection, screens), [row._asdict() for row in rows])


async def remove(connection: Connection, keys: Collection[tuple[int, str]]) -> None:
    statement = delete(screens).where(
        screens.c.table_id == bindparam("table"), screens.c.slot == bindparam("name")
    )
    await connection.execute(statement, [{"table": table, "name": slot} for table, slot in keys])


async def prune(connection: Connection) -> None:
    """Drop the screens of settled tables."""
    is_settled = select(tables.c.settled).where(tables.c.id == screens.c.table_id)
    await connection.execute(delete(screens).where(is_settled.scalar_subquery()))


async def erase_chat(connection: Connection, chat_id: int) -> None:
    await connection.execute(delete(screens).where(screens.c.chat_id == chat_id))
