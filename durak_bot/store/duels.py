"""The record between each two people, in a group or by invitation, as running totals."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import delete, select

from durak_bot.table.rating import Duel, HeadToHead

from .database import Connection
from .schema import duels
from .upserts import adding


class DuelRow(NamedTuple):
    group_id: int
    first_id: int  # the lower
    second_id: int
    games: int
    first_ahead: int
    second_ahead: int
    first_fools: int
    second_fools: int


async def add(connection: Connection, more: Iterable[DuelRow]) -> None:
    if rows := [row._asdict() for row in sorted(more)]:
        await connection.execute(adding(connection.dialect.name, duels), rows)


async def between(connection: Connection, group_id: int, one: int, other: int) -> Duel | None:
    first_id, second_id = sorted((one, other))
    query = select(duels).filter_by(group_id=group_id, first_id=first_id, second_id=second_id)
    if (row := (await connection.execute(query)).first()) is None:
        return None
    ahead, fools = (row.first_ahead, row.second_ahead), (row.first_fools, row.second_fools)
    step = 1 if one == first_id else -1
    return Duel(row.games, ahead[::step], fools[::step])


async def move_group(connection: Connection, old_id: int, new_id: int) -> None:
    statement = delete(duels).where(duels.c.group_id == old_id).returning(duels)
    await add(
        connection, [DuelRow(new_id, *row[1:]) for row in await connection.execute(statement)]
    )


async def of_person(connection: Connection, person_id: int) -> dict[int, HeadToHead]:
    """By the other's id, wherever they played."""
    totals: dict[int, HeadToHead] = {}
    query = select(duels).where((duels.c.first_id == person_id) | (duels.c.second_id == person_id))
    for row in await connection.execute(query):
        if row.first_id == person_id:
            other, ahead, behind = row.second_id, row.first_ahead, row.second_ahead
        else:
            other, ahead, behind = row.first_id, row.second_ahead, row.first_ahead
        so_far = totals.get(other, HeadToHead())
        totals[other] = HeadToHead(
            so_far.games + row.games, so_far.ahead + ahead, so_far.behind + behind
        )
    return totals
