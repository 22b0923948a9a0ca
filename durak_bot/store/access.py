"""Who is kept out: bans, groups that are not listed, and everybody new during maintenance."""

from collections.abc import Collection

from sqlalchemy import delete, select, update

from .database import Connection
from .schema import bans, bot, chats, seats, tables
from .upserts import upsert


async def ban(connection: Connection, chat_id: int) -> None:
    await connection.execute(upsert(connection, bans), {"id": chat_id})


async def unban(connection: Connection, chat_id: int) -> bool:
    """False if there was no ban."""
    return (await connection.execute(delete(bans).where(bans.c.id == chat_id))).rowcount == 1


async def banned(connection: Connection, among: Collection[int] | None = None) -> list[int]:
    query = select(bans.c.id).order_by(bans.c.id)
    return list(
        await connection.scalars(query if among is None else query.where(bans.c.id.in_(among)))
    )


async def with_supergroups(connection: Connection, chat_ids: Collection[int]) -> set[int]:
    """These, and whatever any of them has become."""
    query = select(chats.c.moved_to).where(chats.c.id.in_(chat_ids), chats.c.moved_to.is_not(None))
    return {*chat_ids, *await connection.scalars(query)}


async def has_sat_in(connection: Connection, person_id: int, group_ids: Collection[int]) -> bool:
    query = select(seats.c.table_id).join(tables)
    query = query.where(seats.c.person_id == person_id, tables.c.group_id.in_(group_ids))
    return await connection.scalar(query.limit(1)) is not None


async def maintenance_since(connection: Connection) -> float | None:
    since: float | None = await connection.scalar(select(bot.c.maintenance_since))
    return since


async def set_maintenance(connection: Connection, since: float | None) -> None:
    await connection.execute(update(bot).values(maintenance_since=since))
