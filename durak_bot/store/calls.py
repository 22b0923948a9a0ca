"""Who wants to be called to a group's tables, and when each was last called."""

from sqlalchemy import delete, insert, select

from .database import Connection
from .schema import calls, calls_made, chats
from .upserts import replace, upsert


async def is_every_time(connection: Connection, group_id: int, person_id: int) -> bool | None:
    """None if they want no call."""
    query = select(calls.c.every_time).filter_by(group_id=group_id, person_id=person_id)
    every_time: bool | None = await connection.scalar(query)
    return every_time


async def save(connection: Connection, group_id: int, person_id: int, every_time: bool) -> None:
    row = {"group_id": group_id, "person_id": person_id, "every_time": every_time}
    await connection.execute(replace(connection, calls), row)


async def remove(connection: Connection, group_id: int, person_id: int) -> None:
    await connection.execute(delete(calls).filter_by(group_id=group_id, person_id=person_id))


async def people_of(connection: Connection, group_id: int, above: int, most: int) -> list[int]:
    """In the order of their ids."""
    query = select(calls.c.person_id).where(calls.c.group_id == group_id, calls.c.person_id > above)
    return list(await connection.scalars(query.order_by(calls.c.person_id).limit(most)))


async def groups_of(connection: Connection, person_id: int, most: int) -> list[tuple[int, str]]:
    """Ids and titles."""
    query = select(chats.c.id, chats.c.title).join(calls, calls.c.group_id == chats.c.id)
    query = query.where(calls.c.person_id == person_id).order_by(chats.c.title).limit(most)
    return [(group_id, title) for group_id, title in await connection.execute(query)]


async def made_since(connection: Connection, person_id: int, since: float) -> list[float]:
    query = select(calls_made.c.made_at).filter_by(person_id=person_id)
    return list(await connection.scalars(query.where(calls_made.c.made_at > since)))


async def note_made(connection: Connection, person_id: int, now: float) -> None:
    await connection.execute(insert(calls_made), {"person_id": person_id, "made_at": now})


async def move_group(connection: Connection, old_id: int, new_id: int) -> None:
    moved = await connection.execute(delete(calls).filter_by(group_id=old_id).returning(calls))
    if rows := [row._asdict() | {"group_id": new_id} for row in moved]:
        await connection.execute(upsert(connection, calls), rows)


async def prune(connection: Connection, before: float) -> None:
    await connection.execute(delete(calls_made).where(calls_made.c.made_at < before))
