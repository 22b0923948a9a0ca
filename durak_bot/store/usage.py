"""How much is played, by the day of the deal."""

import time
from typing import NamedTuple

from sqlalchemy import distinct, func, insert, select

from .database import Connection
from .schema import chats, deals, people, seats, tables

DAY_SECONDS = 86_400


class Day(NamedTuple):
    number: int
    people: int
    groups: int
    games: int


class Regular(NamedTuple):
    """A person or a group."""

    id: int
    name: str
    games: int


def day_of(wall_time: float) -> int:
    return int(wall_time // DAY_SECONDS)


def month_of(day: int) -> int:
    date = time.gmtime(day * DAY_SECONDS)
    return 12 * date.tm_year + date.tm_mon - 1


async def note_deal(connection: Connection, day: int, table_id: int) -> None:
    await connection.execute(insert(deals), {"day": day, "table_id": table_id})


async def of_day(connection: Connection, day: int) -> Day:
    games = select(func.count(distinct(tables.c.group_id)), func.count()).join_from(deals, tables)
    seated = select(func.count(distinct(seats.c.person_id))).join_from(
        deals, seats, deals.c.table_id == seats.c.table_id
    )
    return Day(
        day,
        await connection.scalar(seated.where(deals.c.day == day)) or 0,
        *(await connection.execute(games.where(deals.c.day == day))).one(),
    )


async def busiest(connection: Connection, since_day: int, most: int) -> list[Regular]:
    """Groups, then people."""
    in_groups = deals.join(tables).join(chats, chats.c.id == tables.c.group_id)
    seated = deals.join(seats, deals.c.table_id == seats.c.table_id)
    found = []
    for source, key, name in (
        (in_groups, chats.c.id, chats.c.title),
        (seated.join(people, people.c.id == seats.c.person_id), people.c.id, people.c.name),
    ):
        query = select(key, name, func.count()).select_from(source).where(deals.c.day >= since_day)
        query = query.group_by(key, name).order_by(func.count().desc(), key).limit(most)
        found += [Regular(*row) for row in await connection.execute(query)]
    return found
