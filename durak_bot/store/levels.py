"""A person's record against each level of the computer, as running totals."""

from collections.abc import Mapping

from sqlalchemy import select

from durak_bot.table.rating import HeadToHead

from .database import Connection
from .schema import levels
from .upserts import adding


async def add(connection: Connection, person_id: int, more: Mapping[str, HeadToHead]) -> None:
    rows = [{"person_id": person_id, "level": k, **v._asdict()} for k, v in sorted(more.items())]
    if rows:
        await connection.execute(adding(connection.dialect.name, levels), rows)


async def of_person(connection: Connection, person_id: int) -> dict[str, HeadToHead]:
    rows = await connection.execute(select(levels).filter_by(person_id=person_id))
    return {row.level: HeadToHead(row.games, row.ahead, row.behind) for row in rows}
