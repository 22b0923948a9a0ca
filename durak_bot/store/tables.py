"""Tables, the index of who sits at them, and their move logs."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, delete, false, func, insert, select, update

from .database import Connection
from .schema import moves, seats, tables

Deadline = Literal["clock_due_at", "computer_due_at"]
_OPEN = ("lobby", "playing")
UNREADABLE = "unreadable"


class Tie(StrEnum):
    """How a person is bound to a table."""

    LIVE = "live"  # sits in the lobby, or holds cards
    WATCHING = "watching"  # is invited to a rematch, or is out
    PAST = "past"


class TableRow(NamedTuple):
    id: int
    chat_id: int
    topic_id: int | None
    status: str
    version: int
    format: int
    state: str
    clock_due_at: float | None
    computer_due_at: float | None
    settled: bool
    updated_at: float


class LoggedMove(NamedTuple):
    table_id: int
    number: int
    seat: int
    move: str
    update_id: int | None


# The statements of a move are built once.
_BY_ID = select(tables).where(tables.c.id == bindparam("table_id"))
_LOCK = _BY_ID.with_for_update(key_share=True)
_UPDATE = update(tables).where(tables.c.id == bindparam("table_id"))
_LOG = insert(moves)
_UNSETTLED = tables.c.settled == false()


async def create(connection: Connection, row: TableRow) -> int:
    values = row._asdict()
    del values["id"]
    result = await connection.execute(insert(tables).returning(tables.c.id), values)
    return int(result.scalar_one())


async def find(connection: Connection, table_id: int, *, lock: bool = False) -> TableRow | None:
    row = (await connection.execute(_LOCK if lock else _BY_ID, {"table_id": table_id})).first()
    return TableRow(*row) if row else None


async def save(connection: Connection, row: TableRow) -> None:
    values = row._asdict()
    values["table_id"] = values.pop("id")
    await connection.execute(_UPDATE, values)


async def set_aside(connection: Connection, table_id: int) -> None:
    """Free an unreadable table's people and deadlines. Its state stays as it is."""
    values = {"status": UNREADABLE, "clock_due_at": None, "computer_due_at": None, "settled": True}
    await connection.execute(_UPDATE, {"table_id": table_id, **values})
    await connection.execute(update(seats).where(seats.c.table_id == table_id).values(tie=Tie.PAST))


async def settle(connection: Connection, versions: Mapping[int, int]) -> None:
    """Note that these versions of ended tables are shown in full."""
    await connection.execute(
        _UPDATE.where(tables.c.version == bindparam("shown")).values(settled=True),
        [{"table_id": table_id, "shown": version} for table_id, version in versions.items()],
    )


async def unsettled(connection: Connection) -> list[int]:
    return list(await connection.scalars(select(tables.c.id).where(_UNSETTLED)))


async def open_in_chat(connection: Connection, chat_id: int) -> list[int]:
    query = select(tables.c.id).where(tables.c.chat_id == chat_id, tables.c.status.in_(_OPEN))
    return sorted(await connection.scalars(query))


async def of_person(
    connection: Connection, person_id: int, *ties: Tie, chat_id: int | None = None
) -> list[int]:
    query = select(seats.c.table_id).where(seats.c.person_id == person_id, seats.c.tie.in_(ties))
    if chat_id is not None:
        query = query.join(tables).where(tables.c.chat_id == chat_id)
    return sorted(await connection.scalars(query))


async def next_due(
    connection: Connection, deadline: Deadline, most: int
) -> list[tuple[int, float]]:
    """The tables whose deadlines come first, with those times."""
    column = tables.c[deadline]
    query = select(tables.c.id, column).where(column.is_not(None)).order_by(column).limit(most)
    return [(table_id, due_at) for table_id, due_at in await connection.execute(query)]


async def count_open(connection: Connection) -> dict[str, int]:
    query = select(tables.c.status, func.count()).where(_UNSETTLED)
    counts = {row[0]: row[1] for row in await connection.execute(query.group_by(tables.c.status))}
    return {status: counts.get(status, 0) for status in _OPEN}


async def move_chat(connection: Connection, old_id: int, new_id: int) -> None:
    await connection.execute(
        update(tables).where(tables.c.chat_id == old_id).values(chat_id=new_id)
    )


async def save_ties(connection: Connection, table_id: int, ties: Mapping[int, Tie]) -> None:
    await connection.execute(delete(seats).where(seats.c.table_id == table_id))
    if ties:
        rows = [{"table_id": table_id, "person_id": id_, "tie": tie} for id_, tie in ties.items()]
        await connection.execute(insert(seats), rows)


async def log_moves(connection: Connection, logged: Sequence[LoggedMove]) -> None:
    await connection.execute(_LOG, [move._asdict() for move in logged])


async def move_log(connection: Connection, table_id: int) -> list[LoggedMove]:
    query = select(moves).where(moves.c.table_id == table_id).order_by(moves.c.number)
    return [LoggedMove(*row) for row in await connection.execute(query)]


async def forget_person(connection: Connection, person_id: int) -> None:
    await connection.execute(delete(seats).where(seats.c.person_id == person_id))


async def put_off(connection: Connection, table_id: int, deadline: Deadline, until: float) -> None:
    await connection.execute(_UPDATE, {"table_id": table_id, deadline: until})
