"""Which table each inline message has opened."""

from .database import Connection
from .schema import challenges
from .upserts import replace, upsert


async def lock(connection: Connection, message_id: str) -> int | None:
    """Lock the message's row, making it if need be. Gives its table, if it has one."""
    statement = upsert(connection, challenges, "message_id").returning(challenges.c.table_id)
    table_id: int | None = await connection.scalar(statement, {"message_id": message_id})
    return table_id


async def save(connection: Connection, message_id: str, table_id: int) -> None:
    row = {"message_id": message_id, "table_id": table_id}
    await connection.execute(replace(connection, challenges), row)
