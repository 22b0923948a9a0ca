"""People and their choices."""

from dataclasses import asdict

from sqlalchemy import bindparam, delete, select

from durak_bot.table.seats import Person

from . import prepared
from .database import Connection
from .schema import people
from .upserts import replace, upsert_and_read

_BY_IDS = select(people).where(people.c.id.in_(bindparam("ids", expanding=True)))


async def add(connection: Connection, person: Person) -> bool:
    """False if they are stored already, if only by an action that ran beside this one."""
    return bool(await prepared.run(connection, upsert_and_read(connection, people), asdict(person)))


async def meet(connection: Connection, person: Person) -> Person:
    """Lock the person's row, making it if need be, and refresh what Telegram says of them."""
    fresh = ("name", "client_language") if person.client_language else ("name",)
    statement = upsert_and_read(connection, people, *fresh)
    return Person(**(await connection.execute(statement, asdict(person))).one()._asdict())


async def lock(connection: Connection, person_id: int) -> Person | None:
    query = select(people).where(people.c.id == person_id).with_for_update()
    row = (await connection.execute(query)).first()
    return Person(*row) if row else None


async def find(connection: Connection, ids: list[int]) -> dict[int, Person]:
    rows = await connection.execute(_BY_IDS, {"ids": ids})
    return {row.id: Person(*row) for row in rows}


async def save(connection: Connection, person: Person) -> None:
    await connection.execute(replace(connection, people), asdict(person))


async def erase(connection: Connection, person_id: int) -> None:
    await connection.execute(delete(people).where(people.c.id == person_id))
