"""Messages that are sent once and never merged. A row is deleted after its message is sent."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, insert, select

from .database import Connection
from .schema import outbox


class OutboxRow(NamedTuple):
    id: int
    chat_id: int
    payload: str
    created_at: float


async def add(connection: Connection, chat_id: int, payload: str, now: float) -> OutboxRow:
    values = {"chat_id": chat_id, "payload": payload, "created_at": now}
    return OutboxRow._make(
        (await connection.execute(insert(outbox).returning(outbox), values)).one()
    )


async def waiting(connection: Connection, ids: Collection[int] | None = None) -> list[OutboxRow]:
    """All or, given ids, at least those. Oldest first."""
    query = select(outbox).order_by(outbox.c.id)
    if ids:
        query = query.where(outbox.c.id.between(min(ids), max(ids)))
    return [OutboxRow(*row) for row in await connection.execute(query)]


async def remove(connection: Connection, ids: Collection[int]) -> None:
    statement = delete(outbox).where(outbox.c.id == bindparam("row"))
    await connection.execute(statement, [{"row": row_id} for row_id in ids])
