"""The record between each two people of a group, as running totals."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from sqlalchemy import Insert, delete, select

from durak_bot.table.rating import Duel

from .database import Connection
from .schema import duels
from .upserts import insert_for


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
        await connection.execute(_adding(connection.dialect.name), rows)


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


@cache
def _adding(dialect: str) -> Insert:
    insert = insert_for(dialect, duels)
    totals = {c.name: c + insert.excluded[c.name] for c in duels.columns if not c.primary_key}
    return insert.on_conflict_do_update(index_elements=list(duels.primary_key), set_=totals)
