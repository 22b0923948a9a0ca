"""Tables, the index of who sits at them, and their move logs."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Literal, NamedTuple

from sqlalchemy import ARRAY, bindparam, delete, false, func, insert, select, update

from durak_bot.table.seats import Involvement

from . import prepared
from .database import Connection
from .schema import deals, moves, presentations, screens, seats, shown_turns, tables

Deadline = Literal["clock_due_at", "computer_due_at"]
_OPEN = ("lobby", "playing")
UNREADABLE = "unreadable"


class TableRow(NamedTuple):
    id: int
    group_id: int | None
    topic_id: int | None
    status: str
    version: int
    format: int
    state: str
    clock_due_at: float | None
    computer_due_at: float | None
    settled: bool
    updated_at: float
    series_id: int | None = None


class OpenSeat(NamedTuple):
    table_id: int
    group_id: int | None
    is_live: bool


class LoggedMove(NamedTuple):
    table_id: int
    number: int
    seat: int
    move: str
    update_id: int | None


# The statements of a move, a sign-in and a rematch are built once.
_BY_ID = select(tables).where(tables.c.id == bindparam("table_id"))
_LOCK = _BY_ID.with_for_update(key_share=True)
_UPDATE = update(tables).where(tables.c.id == bindparam("table_id"))
_LOG = insert(moves)
_ARRAYS = {f"{column.name}s": ARRAY(column.type) for column in moves.c}
_FROM_ARRAYS = select(*(func.unnest(bindparam(name, type_=kind)) for name, kind in _ARRAYS.items()))
_UPDATE_AND_LOG = _UPDATE.add_cte(_LOG.from_select(LoggedMove._fields, _FROM_ARRAYS).cte())
_UNSETTLED = tables.c.settled == false()
_LATEST_IN_SERIES = select(func.max(tables.c.id)).where(
    tables.c.series_id == bindparam("series_id"), tables.c.status != UNREADABLE
)
_UNINDEX, _INDEX = delete(seats).where(seats.c.table_id == bindparam("table_id")), insert(seats)
_IS_LIVE = seats.c.involvement == Involvement.LIVE
_OPEN_OF_PERSON = (
    select(seats.c.table_id, tables.c.group_id, _IS_LIVE)
    .join_from(seats, tables)
    .where(seats.c.person_id == bindparam("person_id"))
    .where(_IS_LIVE | (seats.c.involvement == Involvement.WATCHING))
)


async def create(connection: Connection, row: TableRow) -> int:
    values = row._asdict()
    del values["id"]
    result = await connection.execute(insert(tables).returning(tables.c.id), values)
    return int(result.scalar_one())


async def find(connection: Connection, table_id: int, *, lock: bool = False) -> TableRow | None:
    rows = await prepared.run(connection, _LOCK if lock else _BY_ID, {"table_id": table_id})
    return TableRow(*rows[0]) if rows else None


async def save(
    connection: Connection, row: TableRow, old: TableRow, logged: Sequence[LoggedMove] = ()
) -> None:
    """Only what differs, since SQLite rewrites the index of every column that is set."""
    changed = {
        name: new for name, new, was in zip(row._fields, row, old, strict=True) if new != was
    }
    changed["table_id"] = row.id
    if logged and connection.dialect.name == "postgresql":  # where it saves a round trip
        arrays = dict(zip(_ARRAYS, zip(*logged, strict=True), strict=True))
        await prepared.run(connection, _UPDATE_AND_LOG, changed | arrays)
    else:
        await prepared.run(connection, _UPDATE, changed)
        await log_moves(connection, logged)


async def set_aside(connection: Connection, table_id: int) -> None:
    """Free an unreadable table's people and deadlines. Its state stays as it is."""
    values = {"status": UNREADABLE, "clock_due_at": None, "computer_due_at": None, "settled": True}
    await connection.execute(_UPDATE, {"table_id": table_id, **values})
    await connection.execute(
        update(seats).where(seats.c.table_id == table_id).values(involvement=Involvement.PAST)
    )


async def settle(connection: Connection, versions: Mapping[int, int]) -> None:
    """Note that these versions of ended tables are shown in full."""
    await connection.execute(
        _UPDATE.where(tables.c.version == bindparam("shown")).values(settled=True),
        [{"table_id": table_id, "shown": version} for table_id, version in versions.items()],
    )


async def unsettle(connection: Connection, table_id: int) -> None:
    """Have an ended table's screens looked at again."""
    await connection.execute(
        _UPDATE.where(tables.c.settled), {"table_id": table_id, "settled": False}
    )


async def latest_in_series(connection: Connection, series_id: int) -> int:
    ((latest,),) = await prepared.run(connection, _LATEST_IN_SERIES, {"series_id": series_id})
    return int(latest or series_id)


async def unsettled(connection: Connection) -> list[int]:
    """Those whose messages may be behind, the last to change first."""
    is_shown = presentations.c.shown_version.is_not_distinct_from(tables.c.version)
    query = select(tables.c.id).outerjoin(presentations).where(_UNSETTLED, ~is_shown)
    return list(await connection.scalars(query.order_by(tables.c.updated_at.desc())))


async def put_off_clocks(connection: Connection, saved_before: float, seconds: float) -> None:
    """All at once, so that none need be read only to find that its time has stood still."""
    due = select(tables.c.id).where(
        tables.c.clock_due_at.is_not(None), tables.c.updated_at <= saved_before
    )
    statement = update(tables).where(tables.c.id.in_(due.with_for_update(skip_locked=True)))
    await connection.execute(statement.values(clock_due_at=tables.c.clock_due_at + seconds))


async def prune(connection: Connection, before: float) -> None:
    """Drop all that was kept for showing the tables that were settled by then."""
    is_over = tables.c.settled & (tables.c.updated_at < before)
    for kept in (screens, presentations, shown_turns):
        of_row = select(is_over).where(tables.c.id == kept.c.table_id)
        await connection.execute(delete(kept).where(of_row.scalar_subquery()))


async def open_in_group(connection: Connection, group_id: int) -> list[int]:
    query = select(tables.c.id).where(tables.c.group_id == group_id, tables.c.status.in_(_OPEN))
    return sorted(await connection.scalars(query))


async def open_of_person(connection: Connection, person_id: int) -> list[OpenSeat]:
    """Oldest first."""
    rows = await connection.execute(_OPEN_OF_PERSON, {"person_id": person_id})
    return sorted(OpenSeat(*row) for row in rows)


async def past_of_person(
    connection: Connection, person_id: int, group_id: int | None, below: int | None, most: int
) -> list[int]:
    """Newest first, in one group or in all, from just under the id `below`."""
    query = select(seats.c.table_id).where(
        seats.c.person_id == person_id, seats.c.involvement == Involvement.PAST
    )
    if group_id is not None:
        query = query.join(tables).where(tables.c.group_id == group_id)
    if below is not None:
        query = query.where(seats.c.table_id < below)
    return list(await connection.scalars(query.order_by(seats.c.table_id.desc()).limit(most)))


async def finished_of_person(
    connection: Connection, person_id: int, below: int | None, most: int
) -> list[tuple[TableRow, int | None]]:
    """Newest first, each with the day of its deal if that is known."""
    query = select(tables, deals.c.day).select_from(seats.join(tables).outerjoin(deals))
    query = query.where(seats.c.person_id == person_id, seats.c.involvement == Involvement.PAST)
    query = query.where(tables.c.status == "finished", seats.c.table_id < (below or 2**62))
    rows = await connection.execute(query.order_by(seats.c.table_id.desc()).limit(most))
    return [(TableRow(*row[:-1]), row.day) for row in rows]


async def next_due(
    connection: Connection, deadline: Deadline, most: int
) -> list[tuple[int, float]]:
    """The tables whose deadlines come first, with those times."""
    rows = await prepared.run(connection, _next_due(deadline), {"most": most})
    return [(table_id, due_at) for table_id, due_at in rows]


@cache
def _next_due(deadline: Deadline) -> prepared.Statement:
    query = select(tables.c.id, column := tables.c[deadline]).where(column.is_not(None))
    return query.order_by(column).limit(bindparam("most"))


async def with_status(connection: Connection, status: str) -> list[tuple[int, float]]:
    """Open tables, with the times of their last changes."""
    query = select(tables.c.id, tables.c.updated_at).where(_UNSETTLED, tables.c.status == status)
    return [(table_id, at) for table_id, at in await connection.execute(query)]


async def count_open(connection: Connection) -> dict[str, int]:
    query = select(tables.c.status, func.count()).where(_UNSETTLED)
    counts = {row[0]: row[1] for row in await connection.execute(query.group_by(tables.c.status))}
    return {status: counts.get(status, 0) for status in _OPEN}


async def move_group(connection: Connection, old_id: int, new_id: int) -> None:
    await connection.execute(
        update(tables).where(tables.c.group_id == old_id).values(group_id=new_id)
    )


async def index_seats(
    connection: Connection, table_id: int, involvements: Mapping[int, Involvement]
) -> None:
    await prepared.run(connection, _UNINDEX, {"table_id": table_id})
    rows = [
        {"table_id": table_id, "person_id": person_id, "involvement": involvement}
        for person_id, involvement in involvements.items()
    ]
    if rows:
        await prepared.run_many(connection, _INDEX, rows)


async def log_moves(connection: Connection, logged: Sequence[LoggedMove]) -> None:
    if logged:
        await prepared.run_many(connection, _LOG, [move._asdict() for move in logged])


async def move_log(connection: Connection, table_id: int) -> list[LoggedMove]:
    query = select(moves).where(moves.c.table_id == table_id).order_by(moves.c.number)
    return [LoggedMove(*row) for row in await connection.execute(query)]


async def unindex(connection: Connection, person_id: int, table_ids: Sequence[int]) -> None:
    await connection.execute(
        delete(seats).where(seats.c.person_id == person_id, seats.c.table_id.in_(table_ids))
    )


async def put_off(connection: Connection, table_id: int, deadline: Deadline, until: float) -> None:
    await connection.execute(_UPDATE, {"table_id": table_id, deadline: until})
