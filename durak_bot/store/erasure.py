"""Deleting the rows that are one person's own."""

from sqlalchemy import delete, update

from durak_bot.tournament.state import Attendance

from . import schema
from .database import Connection

# Their seats and entries are not here: those stay in other people's games, without a name.
_PERSONAL = (
    schema.calls.c.person_id,
    schema.calls_made.c.person_id,
    schema.screens.c.chat_id,
    schema.panels.c.chat_id,
    schema.tallies.c.person_id,
    schema.ratings.c.person_id,
    schema.levels.c.person_id,
    schema.duels.c.first_id,
    schema.duels.c.second_id,
    schema.leads.c.first_id,
    schema.leads.c.second_id,
    schema.reviews.c.person_id,
    schema.solved_puzzles.c.person_id,
    schema.puzzle_takers.c.person_id,
    schema.chats.c.id,
    schema.people.c.id,
)


async def erase(connection: Connection, person_id: int) -> None:
    for column in _PERSONAL:
        await connection.execute(delete(column.table).where(column == person_id))
    archived = update(schema.entrants).filter_by(person_id=person_id)
    await connection.execute(archived.values(person_id=None, attendance=Attendance.GONE))
