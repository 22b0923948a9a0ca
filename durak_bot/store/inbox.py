"""Updates that were fetched and wait to be handled, and the ids of actions that are done."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import NamedTuple

from sqlalchemy import Insert, bindparam, delete, func, null, select, update

from . import prepared
from .database import Connection
from .schema import inbox
from .upserts import insert_for, upsert

PENDING, HANDLED, SET_ASIDE = "pending", "handled", "set_aside"
_MARKED = inbox.c.mark.is_not(None)
_HANDLED_MARKS = (
    select(inbox.c.update_id, inbox.c.received_at, inbox.c.mark)
    .where(_MARKED, inbox.c.received_at > bindparam("since"), inbox.c.status == HANDLED)
    .order_by(inbox.c.received_at, inbox.c.update_id)
)


class Marked(NamedTuple):
    update_id: int
    received_at: float
    mark: str


class Arrival(NamedTuple):
    update_id: int
    chat_id: int
    payload: str
    received_at: float
    mark: str | None = None


async def add(connection: Connection, arrivals: Sequence[Arrival]) -> None:
    """Store updates. One that is known already stays as it is."""
    rows = [arrival._asdict() | {"status": PENDING} for arrival in arrivals]
    await connection.execute(upsert(connection, inbox), rows)


async def claim(connection: Connection, action_id: int, now: float, outcome: str = HANDLED) -> bool:
    """Note that an action is done, and drop its update's content. False if it was done before."""
    row = {"update_id": action_id, "status": outcome, "received_at": now}
    return bool(await prepared.run(connection, _claim(connection.dialect.name), row))


async def received_at(connection: Connection, action_id: int) -> float:
    query = select(inbox.c.received_at).where(inbox.c.update_id == action_id)
    return float((await connection.execute(query)).scalar_one())


async def pending(
    connection: Connection, until: float, chat_ids: Collection[int] | None = None
) -> list[Arrival]:
    query = (
        select(*(inbox.c[name] for name in Arrival._fields))
        .where(inbox.c.received_at <= until)
        .where(inbox.c.status == PENDING if chat_ids is None else inbox.c.chat_id.in_(chat_ids))
        .order_by(inbox.c.received_at, inbox.c.update_id)
    )
    return [Arrival(*row) for row in await connection.execute(query)]


async def handled_marks(connection: Connection, since: float) -> list[Marked]:
    """Oldest first."""
    return [Marked(*row) for row in await connection.execute(_HANDLED_MARKS, {"since": since})]


async def drop_marks(connection: Connection, before: float) -> None:
    await connection.execute(
        update(inbox).where(_MARKED, inbox.c.received_at < before).values(mark=None)
    )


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


@cache
def _claim(dialect: str) -> Insert:
    insert = insert_for(dialect, inbox)
    return insert.on_conflict_do_update(
        index_elements=[inbox.c.update_id],
        set_={"status": insert.excluded.status, "chat_id": null(), "payload": null()},
        where=inbox.c.status == PENDING,
    ).returning(inbox.c.update_id)
