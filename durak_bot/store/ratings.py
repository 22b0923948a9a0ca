"""Each person's rating, in each group and without one. A row does not grow with its games."""

import json
from collections.abc import Collection, Mapping
from dataclasses import asdict
from typing import Any

from sqlalchemy import Row, delete, select

from durak_bot.table.rating import PROVISIONAL_GAMES, Career, Rating

from .database import Connection
from .schema import chats, people, ratings
from .upserts import replace, upsert_and_read

NO_GROUP = 0


async def find(connection: Connection, scope: int, person_id: int) -> Career | None:
    query = select(ratings).filter_by(scope=scope, person_id=person_id)
    row = (await connection.execute(query)).first()
    return _career(row) if row else None


async def of_person(connection: Connection, person_id: int, most: int) -> list[tuple[str, Career]]:
    """With each group's title, the most played first."""
    query = select(chats.c.title, ratings).select_from(ratings)
    query = query.outerjoin(chats, chats.c.id == ratings.c.scope)
    query = query.where(ratings.c.person_id == person_id, ratings.c.games > 0)
    rows = await connection.execute(query.order_by(ratings.c.games.desc()).limit(most))
    return [(row.title or "", _career(row)) for row in rows]


async def of_people(
    connection: Connection, scope: int, person_ids: Collection[int]
) -> dict[int, Career]:
    query = select(ratings).where(ratings.c.scope == scope, ratings.c.person_id.in_(person_ids))
    return {row.person_id: _career(row) for row in await connection.execute(query)}


async def lock(
    connection: Connection, scope: int, person_ids: Collection[int]
) -> dict[int, Career]:
    """Lock these people's rows, making them if need be."""
    statement = upsert_and_read(connection, ratings, "scope")
    return {
        person_id: _career(
            (await connection.execute(statement, _row(scope, person_id, Career()))).one()
        )
        for person_id in sorted(person_ids)
    }


async def save(connection: Connection, scope: int, careers: Mapping[int, Career]) -> None:
    if rows := [_row(scope, *item) for item in sorted(careers.items())]:
        await connection.execute(replace(connection, ratings), rows)


async def highest(connection: Connection, group_id: int, most: int) -> list[tuple[str, Career]]:
    """With names. Provisional ratings come after the rest."""
    order = ratings.c.games < PROVISIONAL_GAMES, ratings.c.mu.desc()
    query = select(people.c.name, ratings).join(people, people.c.id == ratings.c.person_id)
    query = query.where(ratings.c.scope == group_id).order_by(*order, ratings.c.person_id)
    return [(row.name, _career(row)) for row in await connection.execute(query.limit(most))]


async def take_from_group(connection: Connection, group_id: int) -> dict[int, Career]:
    statement = delete(ratings).where(ratings.c.scope == group_id).returning(ratings)
    return {row.person_id: _career(row) for row in await connection.execute(statement)}


def _row(scope: int, person_id: int, career: Career) -> dict[str, Any]:
    row: dict[str, Any] = asdict(career) | {"scope": scope, "person_id": person_id}
    rating: dict[str, Any] = row.pop("rating")
    return row | rating | {"history": json.dumps(career.history)}


def _career(row: Row[*tuple[Any, ...]]) -> Career:
    return Career(
        Rating(row.mu, row.sigma, row.games),
        tuple(json.loads(row.history)),
        row.month,
        row.month_games,
        row.month_fools,
        row.month_change,
    )
