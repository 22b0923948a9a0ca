"""Messages that are sent once and never merged. A row goes when its message has."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from .database import Connection
from .schema import outbox


class Letter(NamedTuple):
    id: int
    chat_id: int
    payload: str
    created_at: float


async def add(connection: Connection, chat_id: int, payload: str, now: float) -> Letter:
    values = {"chat_id": chat_id, "payload": payload, "created_at": now}
    return Letter._make((await connection.execute(insert(outbox).returning(outbox), values)).one())


async def waiting(connection: Connection) -> list[Letter]:
    return [Letter(*row) for row in await connection.execute(select(outbox).order_by(outbox.c.id))]


async def remove(connection: Connection, ids: Collection[int]) -> None:
    statement = delete(outbox).where(outbox.c.id == bindparam("letter"))
    await connection.execute(statement, [{"letter": letter_id} for letter_id in ids])
