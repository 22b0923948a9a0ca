"""Who is kept out: bans, groups that are not listed, and everybody new during maintenance."""

from collections.abc import Collection

from sqlalchemy import bindparam, delete, or_, select, update

from . import prepared
from .database import Connection
from .schema import bans, bot, calls, calls_made, chats, entrants, seats, tables, tournaments
from .upserts import upsert

_MAINTENANCE = select(bot.c.maintenance_since)
_BANNED = select(bans.c.id).order_by(bans.c.id)
_BANNED_AMONG = _BANNED.where(bans.c.id.in_(bindparam("ids", expanding=True)))


async def ban(connection: Connection, chat_id: int) -> None:
    await connection.execute(upsert(connection, bans), {"id": chat_id})


async def unban(connection: Connection, chat_id: int) -> bool:
    """False if there was no ban."""
    return (await connection.execute(delete(bans).where(bans.c.id == chat_id))).rowcount == 1


async def banned(connection: Connection, among: Collection[int] | None = None) -> list[int]:
    query = _BANNED if among is None else _BANNED_AMONG
    return list(await connection.scalars(query, {"ids": among and list(among)}))


async def with_supergroups(connection: Connection, chat_ids: Collection[int]) -> set[int]:
    """These, and whatever any of them has become."""
    query = select(chats.c.moved_to).where(chats.c.id.in_(chat_ids), chats.c.moved_to.is_not(None))
    return {*chat_ids, *await connection.scalars(query)}


async def is_known_in(connection: Connection, person_id: int, group_ids: Collection[int]) -> bool:
    """By a seat, an entry to a tournament or a wish to be called there, or by a recent call."""
    traces = (
        select(seats)
        .filter_by(person_id=person_id)
        .join(tables)
        .where(tables.c.group_id.in_(group_ids)),
        select(entrants)
        .filter_by(person_id=person_id)
        .join(tournaments)
        .where(tournaments.c.group_id.in_(group_ids)),
        select(calls).filter_by(person_id=person_id).where(calls.c.group_id.in_(group_ids)),
        select(calls_made).filter_by(person_id=person_id),
    )
    return bool(await connection.scalar(select(or_(*(trace.exists() for trace in traces)))))


async def maintenance_since(connection: Connection) -> float | None:
    rows = await prepared.run(connection, _MAINTENANCE, {})
    return rows[0][0] if rows else None


async def set_maintenance(connection: Connection, since: float | None) -> None:
    await connection.execute(update(bot).values(maintenance_since=since))
