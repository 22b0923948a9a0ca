"""The total of the time in which the bot could not hear its players."""

from typing import NamedTuple

from sqlalchemy import update

from . import tables
from .database import Connection
from .schema import uptime
from .upserts import upsert

LONG_GAP_SECONDS = 600.0


class Recorded(NamedTuple):
    heard_at: float  # by any worker
    lost_seconds: float


async def record(connection: Connection, heard_from: float, heard_until: float) -> Recorded:
    """Note a period in which Telegram was heard. The gap before it counts as lost time."""
    statement = upsert(connection, uptime, "id").returning(uptime.c.heard_at, uptime.c.lost_seconds)
    first = {"id": 1, "heard_at": heard_from, "lost_seconds": 0.0}
    heard_at, lost = (await connection.execute(statement, first)).one()
    recorded = Recorded(max(heard_at, heard_until), lost + max(0.0, heard_from - heard_at))
    await connection.execute(update(uptime), recorded._asdict())
    if heard_from - heard_at > LONG_GAP_SECONDS:
        await tables.put_off_clocks(connection, heard_at, heard_from - heard_at)
    return recorded


async def probe(connection: Connection) -> None:
    """A change that has to reach the disk."""
    await connection.execute(update(uptime).values(probes=uptime.c.probes + 1))
