"""Who has solved which puzzle, and in which groups that is told."""

from sqlalchemy import delete, select

from .database import Connection
from .schema import panels, people, puzzle_takers, solved_puzzles
from .upserts import upsert

_PANEL = "puzzle-"


def panel_name(number: int) -> str:
    """Of a group's picture of that puzzle."""
    return f"{_PANEL}{number}"


async def solved_by(connection: Connection, person_id: int) -> set[int]:
    query = select(solved_puzzles.c.number).filter_by(person_id=person_id)
    return set(await connection.scalars(query))


async def add_solved(connection: Connection, person_id: int, number: int, now: float) -> bool:
    """False if they had solved it before."""
    row = {"person_id": person_id, "number": number, "solved_at": now}
    return (await connection.execute(upsert(connection, solved_puzzles), row)).rowcount == 1


async def add_taker(connection: Connection, group_id: int, number: int, person_id: int) -> bool:
    """False if they were one already."""
    row = {"group_id": group_id, "number": number, "person_id": person_id}
    return (await connection.execute(upsert(connection, puzzle_takers), row)).rowcount == 1


async def taken_by(connection: Connection, person_id: int) -> list[tuple[int, int]]:
    """Groups and numbers."""
    query = select(puzzle_takers.c.group_id, puzzle_takers.c.number).filter_by(person_id=person_id)
    return [(group_id, number) for group_id, number in await connection.execute(query)]


async def solvers(connection: Connection, group_id: int, number: int) -> list[str]:
    """Their names, the first to solve it first."""
    takers, solved = puzzle_takers.c, solved_puzzles.c
    query = select(people.c.name).where(
        takers.group_id == group_id,
        takers.number == number,
        solved.number == number,
        solved.person_id == takers.person_id,
        people.c.id == takers.person_id,
    )
    return list(await connection.scalars(query.order_by(solved.solved_at, people.c.id)))


async def prune(connection: Connection, kept: range) -> None:
    """The groups' pictures of other puzzles are no longer edited."""
    await connection.execute(delete(puzzle_takers).where(puzzle_takers.c.number < kept.start))
    is_old = panels.c.name.startswith(_PANEL) & panels.c.name.not_in([*map(panel_name, kept)])
    await connection.execute(delete(panels).where(is_old))
