"""The latest turn that each seat has been shown, by any front end."""

from collections.abc import Mapping
from functools import cache

from sqlalchemy import Insert, select

from durak_bot.table.clock import Shown

from . import prepared
from .database import Connection
from .schema import shown_turns
from .upserts import insert_for


async def of_table(connection: Connection, table_id: int) -> dict[int, Shown]:
    """By seat key."""
    rows = await connection.execute(select(shown_turns).where(shown_turns.c.table_id == table_id))
    return {row.seat_key: Shown(row.turn_id, row.shown_at) for row in rows}


async def record(connection: Connection, shown: Mapping[tuple[int, int], Shown]) -> None:
    """By table and seat key. If a turn is reported twice, the first report is kept."""
    rows = [
        {"table_id": table_id, "seat_key": key, "turn_id": turn_id, "shown_at": at}
        for (table_id, key), (turn_id, at) in sorted(shown.items())
    ]
    await prepared.run_many(connection, _keeping_newest(connection.dialect.name), rows)


@cache
def _keeping_newest(dialect: str) -> Insert:
    insert = insert_for(dialect, shown_turns)
    return insert.on_conflict_do_update(
        index_elements=list(shown_turns.primary_key),
        set_={name: insert.excluded[name] for name in ("turn_id", "shown_at")},
        where=insert.excluded.turn_id > shown_turns.c.turn_id,
    )
