"""Where somebody waits for an opponent. The next to ask is paired, so a queue holds one table."""

from collections.abc import Iterable

from .database import Connection
from .schema import queues
from .upserts import replace, upsert


async def lock(connection: Connection, games: Iterable[str]) -> dict[str, int | None]:
    """Each queue's table, which may have been dealt or closed since."""
    statement = upsert(connection, queues, "game").returning(queues.c.table_id)
    return {game: await connection.scalar(statement, {"game": game}) for game in sorted(games)}


async def save(connection: Connection, game: str, table_id: int) -> None:
    await connection.execute(replace(connection, queues), {"game": game, "table_id": table_id})
