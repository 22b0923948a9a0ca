"""Reviews, from when they are asked for."""

import json
from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, delete, func, select, update

from durak_bot.coach import Mistake, Reason, Why
from durak_bot.rules import format_cards, parse_cards, parse_move

from .database import Connection
from .schema import reviews
from .upserts import replace

_IS_WAITING = reviews.c.mistakes.is_(None)


async def find(connection: Connection, person_id: int, table_id: int) -> list[Mistake] | None:
    text = await connection.scalar(select(reviews.c.mistakes).where(_one(person_id, table_id)))
    return None if text is None else [_read(stored) for stored in json.loads(text)]


async def add(connection: Connection, person_id: int, table_id: int, now: float) -> None:
    row = {"person_id": person_id, "table_id": table_id, "asked_at": now, "mistakes": None}
    await connection.execute(replace(connection, reviews), row)


async def complete(
    connection: Connection, person_id: int, table_id: int, mistakes: Sequence[Mistake]
) -> bool:
    """False unless it was waiting."""
    statement = update(reviews).where(_one(person_id, table_id), _IS_WAITING)
    text = json.dumps([_write(mistake) for mistake in mistakes])
    return (await connection.execute(statement.values(mistakes=text))).rowcount == 1


async def withdraw(connection: Connection, person_id: int, table_id: int) -> bool:
    """False unless it was waiting."""
    statement = delete(reviews).where(_one(person_id, table_id), _IS_WAITING)
    return (await connection.execute(statement)).rowcount == 1


async def is_waiting(connection: Connection, person_id: int, table_id: int, since: float) -> bool:
    query = select(reviews.c.asked_at).where(_one(person_id, table_id), _IS_WAITING)
    return (await connection.scalar(query) or since) > since


async def people_waiting(connection: Connection, since: float) -> list[int]:
    query = select(reviews.c.person_id).where(reviews.c.asked_at > since, _IS_WAITING)
    return list(await connection.scalars(query))


async def count_asked(connection: Connection, person_id: int, since: float) -> int:
    query = select(func.count()).where(reviews.c.person_id == person_id, reviews.c.asked_at > since)
    return await connection.scalar(query) or 0


def _one(person_id: int, table_id: int) -> ColumnElement[bool]:
    return (reviews.c.person_id == person_id) & (reviews.c.table_id == table_id)


def _write(mistake: Mistake) -> dict[str, Any]:
    reason = mistake.reason
    return {
        "number": mistake.number,
        "played": str(mistake.played),
        "better": str(mistake.better),
        "proved": mistake.proved,
        "reason": [reason.code, format_cards(reason.cards), reason.seat],
        "cost": mistake.cost,
    }


def _read(stored: dict[str, Any]) -> Mistake:
    code, cards, seat = stored["reason"]
    return Mistake(
        number=stored["number"],
        played=parse_move(stored["played"]),
        better=parse_move(stored["better"]),
        proved=stored["proved"],
        reason=Reason(Why(code), parse_cards(cards), seat),
        cost=stored["cost"],
    )
