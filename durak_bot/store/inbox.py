"""Updates that were fetched, kept until they are handled and remembered for a while after."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, delete, func, select, update

from .database import Connection
from .schema import inbox
from .upserts import upsert

PENDING, HANDLED, SET_ASIDE = "pending", "handled", "set_aside"
_CLAIM = (
    update(inbox)
    .where(inbox.c.update_id == bindparam("id"), inbox.c.status == PENDING)
    .values(status=bindparam("outcome"), chat_id=None, payload=None)
)


class Arrival(NamedTuple):
    update_id: int
    chat_id: int
    payload: str
    received_at: float


async def add(connection: Connection, arrivals: Sequence[Arrival]) -> None:
    """Store updates. One that is known already stays as it is."""
    rows = [arrival._asdict() | {"status": PENDING} for arrival in arrivals]
    await connection.execute(upsert(connection, inbox), rows)


async def claim(connection: Connection, update_id: int, outcome: str = HANDLED) -> bool:
    """Close an update and drop its content. False if it was closed before."""
    result = await connection.execute(_CLAIM, {"id": update_id, "outcome": outcome})
    return result.rowcount == 1


async def pending(
    connection: Connection, until: float, chat_ids: Collection[int] | None = None
) -> list[Arrival]:
    query = (
        select(*(inbox.c[name] for name in Arrival._fields))
        .where(inbox.c.status == PENDING, inbox.c.received_at <= until)
        .order_by(inbox.c.received_at, inbox.c.update_id)
    )
    if chat_ids is not None:
        query = query.where(inbox.c.chat_id.in_(chat_ids))
    return [Arrival(*row) for row in await connection.execute(query)]


async def oldest_pending(connection: Connection) -> float | None:
    query = select(func.min(inbox.c.received_at)).where(inbox.c.status == PENDING)
    oldest: float | None = await connection.scalar(query)
    return oldest


async def prune(connection: Connection, before: float, most: int) -> int:
    old = select(inbox.c.update_id).where(
        inbox.c.status.in_((HANDLED, SET_ASIDE)), inbox.c.received_at < before
    )
    result = await connection.execute(delete(inbox).where(inbox.c.update_id.in_(old.limit(most))))
    return result.rowcount
