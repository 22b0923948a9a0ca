"""Work that an action left for later. A row goes when its work is done."""

from typing import NamedTuple

from sqlalchemy import delete, insert, select, update

from .database import Connection
from .schema import jobs


class JobRow(NamedTuple):
    kind: str
    details: str


async def add(connection: Connection, job: JobRow, due_at: float) -> None:
    await connection.execute(insert(jobs), job._asdict() | {"due_at": due_at})


async def next_due(connection: Connection, most: int) -> list[tuple[int, float]]:
    query = select(jobs.c.id, jobs.c.due_at).order_by(jobs.c.due_at).limit(most)
    return [(job_id, due_at) for job_id, due_at in await connection.execute(query)]


async def claim(connection: Connection, job_id: int, now: float, until: float) -> JobRow | None:
    """Keep a due job from other workers for a while. None if one of them has it."""
    statement = update(jobs).where(jobs.c.id == job_id, jobs.c.due_at <= now).values(due_at=until)
    row = (await connection.execute(statement.returning(jobs.c.kind, jobs.c.details))).first()
    return JobRow(*row) if row else None


async def put_off(connection: Connection, job_id: int, until: float) -> None:
    await connection.execute(update(jobs).where(jobs.c.id == job_id).values(due_at=until))


async def remove(connection: Connection, job_id: int) -> None:
    await connection.execute(delete(jobs).where(jobs.c.id == job_id))
