"""Where somebody waits for an opponent. The next to ask is paired, so a queue holds one table."""

from collections.abc import Collection, Iterable

from sqlalchemy import select

from durak_bot.table.seats import Involvement

from .database import Connection
from .schema import queues, seats
from .upserts import replace, upsert


async def lock(connection: Connection, games: Iterable[str]) -> dict[str, int | None]:
    """Each queue's table, which may have been dealt or closed since."""
    statement = upsert(connection, queues, "game").returning(queues.c.table_id)
    return {game: await connection.scalar(statement, {"game": game}) for game in sorted(games)}


async def save(connection: Connection, game: str, table_id: int) -> None:
    await connection.execute(replace(connection, queues), {"game": game, "table_id": table_id})


async def holding(connection: Connection, person_ids: Collection[int]) -> list[int]:
    """The queues' tables at which any of these people sit."""
    query = select(queues.c.table_id).join(seats, seats.c.table_id == queues.c.table_id)
    is_there = seats.c.person_id.in_(person_ids), seats.c.involvement == Involvement.LIVE
    return list(await connection.scalars(query.where(*is_there)))
