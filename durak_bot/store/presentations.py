"""The chat's own state for each table. The store does not look inside it."""

from sqlalchemy import select

from .database import Connection
from .schema import presentations
from .upserts import replace, upsert


async def find(connection: Connection, table_id: int) -> str | None:
    query = select(presentations.c.state).where(presentations.c.table_id == table_id)
    state: str | None = await connection.scalar(query)
    return state


async def lock(connection: Connection, table_id: int) -> str:
    """Lock the table's row, making an empty one if need be."""
    statement = upsert(connection, presentations, "table_id").returning(presentations.c.state)
    result = await connection.execute(statement, {"table_id": table_id, "state": "{}"})
    return str(result.scalar_one())


async def save(
    connection: Connection, table_id: int, state: str, shown_version: int | None = None
) -> None:
    row = {"table_id": table_id, "state": state, "shown_version": shown_version}
    await connection.execute(replace(connection, presentations), row)
