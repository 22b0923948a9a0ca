"""Tournaments and their entrants. One is kept until a while after its end."""

import json
from typing import Any

from sqlalchemy import Row, bindparam, delete, insert, select, update

from durak_bot.rules import Rules
from durak_bot.table.clock import Pace
from durak_bot.table.seats import Person
from durak_bot.table.venue import Venue
from durak_bot.tournament.state import Attendance, Entrant, Stage, Tournament

from . import chats
from .database import Connection
from .schema import bulletins, entrants, people, tournaments
from .upserts import replace

_IS_OPEN = tournaments.c.stage != Stage.OVER
_ENTERED_BY = (
    select(tournaments.c.id)
    .join(entrants)
    .where(_IS_OPEN, entrants.c.attendance == Attendance.IN)
    .where(entrants.c.person_id == bindparam("person_id"))
)
_AS_THEY_ARE = ("version", "pace", "rounds", "wait", "stage", "round", "since", "finish")
_ENTRANT_AS_THEY_ARE = ("key", "attendance", "points", "games", "fools", "table_id", "was_busy")


async def find(
    connection: Connection, tournament_id: int, *, lock: bool = False
) -> Tournament | None:
    query = select(tournaments).where(tournaments.c.id == tournament_id)
    found = await connection.execute(query.with_for_update(key_share=True) if lock else query)
    if (row := found.first()) is None:
        return None
    chat = await chats.find(connection, row.group_id) or chats.Chat(row.group_id)
    entered = select(entrants, people).outerjoin(people, people.c.id == entrants.c.person_id)
    entered = entered.where(entrants.c.tournament_id == row.id).order_by(entrants.c.key)
    return Tournament(
        id=row.id,
        version=row.version,
        venue=Venue(row.group_id, row.topic_id, chat.title, chat.language),
        rules=Rules.from_differences(json.loads(row.rules)),
        pace=Pace(row.pace),
        rounds=row.rounds,
        wait=row.wait,
        stage=Stage(row.stage),
        round=row.round,
        since=row.since,
        finish=row.finish,
        entrants=tuple(map(_entrant, await connection.execute(entered))),
    )


async def save(
    connection: Connection,
    tournament: Tournament,
    before: Tournament | None,
    due_at: float | None,
    now: float,
) -> int:
    """Returns its id."""
    values = {name: getattr(tournament, name) for name in _AS_THEY_ARE} | {
        "group_id": tournament.venue.group_id,
        "topic_id": tournament.venue.topic_id,
        "rules": json.dumps(tournament.rules.differences()),
        "due_at": due_at,
        "updated_at": now,
    }
    statement = update(tournaments).filter_by(id=before.id) if before else insert(tournaments)
    saved_id = int(
        (await connection.execute(statement.returning(tournaments.c.id), values)).scalar_one()
    )
    old = set(before.entrants if before else ())
    if gone := {e.key for e in old} - {e.key for e in tournament.entrants}:
        await connection.execute(
            delete(entrants).where(entrants.c.tournament_id == saved_id, entrants.c.key.in_(gone))
        )
    if rows := [_entrant_row(saved_id, e) for e in tournament.entrants if e not in old]:
        await connection.execute(replace(connection, entrants), rows)
    return saved_id


async def ids(connection: Connection) -> list[int]:
    return list(await connection.scalars(select(tournaments.c.id)))


async def open_in_group(connection: Connection, group_id: int) -> int | None:
    query = select(tournaments.c.id).where(tournaments.c.group_id == group_id, _IS_OPEN)
    tournament_id: int | None = await connection.scalar(query)
    return tournament_id


async def of_person(connection: Connection, person_id: int) -> list[int]:
    query = select(entrants.c.tournament_id).where(entrants.c.person_id == person_id)
    return sorted(await connection.scalars(query))


async def entered_by(connection: Connection, person_id: int) -> list[int]:
    """The open ones that the person is still in."""
    return sorted(await connection.scalars(_ENTERED_BY, {"person_id": person_id}))


async def next_due(connection: Connection, most: int) -> list[tuple[int, float]]:
    query = select(tournaments.c.id, tournaments.c.due_at).where(_IS_OPEN)
    rows = await connection.execute(query.order_by(tournaments.c.due_at).limit(most))
    return [(tournament_id, due_at) for tournament_id, due_at in rows]


async def put_off(connection: Connection, tournament_id: int, until: float) -> None:
    await connection.execute(update(tournaments).filter_by(id=tournament_id).values(due_at=until))


async def set_aside(connection: Connection, tournament_id: int) -> None:
    """Free its group for another."""
    over = {"stage": Stage.OVER, "finish": "stopped", "version": tournaments.c.version + 1}
    await connection.execute(update(tournaments).filter_by(id=tournament_id).values(over))


async def move_group(connection: Connection, old_id: int, new_id: int) -> None:
    await connection.execute(update(tournaments).filter_by(group_id=old_id).values(group_id=new_id))


async def prune(connection: Connection, before: float) -> None:
    """Drop those that were over by then."""
    query = select(tournaments.c.id).where(~_IS_OPEN, tournaments.c.updated_at < before)
    old = list(await connection.scalars(query.with_for_update(skip_locked=True)))
    for column in (bulletins.c.tournament_id, entrants.c.tournament_id, tournaments.c.id):
        await connection.execute(delete(column.table).where(column.in_(old)))


def _entrant(row: Row[*tuple[Any, ...]]) -> Entrant:
    person = Person(*row[len(entrants.columns) :]) if row.id else None
    return Entrant(
        row.key,
        person,
        Attendance(row.attendance),
        row.points,
        row.games,
        row.fools,
        row.table_id,
        row.was_busy,
    )


def _entrant_row(tournament_id: int, entrant: Entrant) -> dict[str, Any]:
    person_id = entrant.person.id if entrant.person else None
    row = {name: getattr(entrant, name) for name in _ENTRANT_AS_THEY_ARE}
    return row | {"tournament_id": tournament_id, "person_id": person_id}
