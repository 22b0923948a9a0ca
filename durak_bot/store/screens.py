"""Which message shows each part of a table, and how recent it is."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from .database import Connection
from .schema import screens
from .upserts import replace


class ScreenRow(NamedTuple):
    table_id: int
    slot: str
    chat_id: int
    message_id: int | None = None
    is_photo: bool = False
    version: int = 0  # of the table and its presentation together, as the message shows them
    posting: int = 0  # the last request for a new message that was carried out
    turn_id: int = 0  # the last turn that it has shown
    shown_at: float = 0.0  # when it did, in play time
    is_behind: bool = False  # the chat refused this version

    def awaiting_deletion(self) -> "ScreenRow":
        """The same row in a slot of its own, which frees its slot for a new message."""
        return self._replace(slot=f"old:{self.chat_id}:{self.message_id}", is_behind=False)


async def of_table(connection: Connection, table_id: int) -> dict[str, ScreenRow]:
    rows = await connection.execute(select(screens).where(screens.c.table_id == table_id))
    return {row.slot: ScreenRow(*row) for row in rows}


async def behind_in(connection: Connection, chat_id: int) -> set[int]:
    """The tables whose last state this chat has refused."""
    query = select(screens.c.table_id).where(screens.c.chat_id == chat_id, screens.c.is_behind)
    return set(await connection.scalars(query))


async def save(connection: Connection, rows: Collection[ScreenRow]) -> None:
    await connection.execute(replace(connection, screens), [row._asdict() for row in rows])


async def remove(connection: Connection, keys: Collection[tuple[int, str]]) -> None:
    statement = delete(screens).where(
        screens.c.table_id == bindparam("table"), screens.c.slot == bindparam("name")
    )
    await connection.execute(statement, [{"table": table, "name": slot} for table, slot in keys])
