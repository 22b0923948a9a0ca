"""Who has had the better of whom today, wherever they played. A pair has the lower id first."""

from collections.abc import Collection, Mapping

from sqlalchemy import delete, select, tuple_

from .database import Connection
from .schema import leads
from .upserts import replace

Pair = tuple[int, int]


async def among(connection: Connection, person_ids: Collection[int], day: int) -> dict[Pair, int]:
    query = select(leads.c.first_id, leads.c.second_id, leads.c.lead).where(
        leads.c.first_id.in_(person_ids), leads.c.second_id.in_(person_ids), leads.c.day == day
    )
    return {(first, second): lead for first, second, lead in await connection.execute(query)}


async def save(connection: Connection, changed: Mapping[Pair, int], day: int) -> None:
    rows = [
        {"first_id": first, "second_id": second, "day": day, "lead": lead}
        for (first, second), lead in sorted(changed.items())
    ]
    if rows:
        await connection.execute(replace(connection, leads), rows)


async def prune(connection: Connection, today: int) -> None:
    """Skips rows that a result is updating, to avoid a deadlock."""
    pair = leads.c.first_id, leads.c.second_id
    old = select(*pair).where(leads.c.day < today).with_for_update(skip_locked=True)
    await connection.execute(delete(leads).where(tuple_(*pair).in_(old)))
