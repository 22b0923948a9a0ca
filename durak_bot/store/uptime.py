"""The total of the time in which the bot could not hear its players."""

from sqlalchemy import update

from .database import Connection
from .schema import uptime
from .upserts import upsert


async def record(connection: Connection, heard_from: float, heard_until: float) -> float:
    """Note a stretch of hearing. The gap before it is lost. Returns all the seconds ever lost."""
    statement = upsert(connection, uptime, "id").returning(uptime.c.heard_at, uptime.c.lost_seconds)
    first = {"id": 1, "heard_at": heard_from, "lost_seconds": 0.0}
    heard_at, lost = (await connection.execute(statement, first)).one()
    lost += max(0.0, heard_from - heard_at)
    await connection.execute(
        update(uptime), {"heard_at": max(heard_at, heard_until), "lost_seconds": lost}
    )
    return float(lost)
