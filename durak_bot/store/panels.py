"""Which message is a chat's one panel of each kind."""

from sqlalchemy import delete, select

from . import people
from .database import Connection
from .schema import panels
from .upserts import replace


async def find(connection: Connection, chat_id: int, name: str) -> int | None:
    query = select(panels.c.message_id).filter_by(chat_id=chat_id, name=name)
    message_id: int | None = await connection.scalar(query)
    return message_id


async def swap(connection: Connection, chat_id: int, name: str, new_id: int | None) -> int | None:
    """Returns the message that was the panel until now."""
    statement = delete(panels).filter_by(chat_id=chat_id, name=name).returning(panels.c.message_id)
    old_id: int | None = await connection.scalar(statement)
    # Reading a panel must not store somebody who was erased.
    if new_id is not None and (chat_id < 0 or await people.find(connection, [chat_id])):
        row = {"chat_id": chat_id, "name": name, "message_id": new_id}
        await connection.execute(replace(connection, panels), row)
    return old_id
