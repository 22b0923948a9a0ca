"""Tournaments and their entrants. One that was played is kept for good."""

import json
import sys
from dataclasses import asdict
from typing import Any

from sqlalchemy import Row, bindparam, delete, false, func, insert, select, update

from durak_bot.rules import Rules
from durak_bot.table.clock import Pace
from durak_bot.table.seats import Person
from durak_bot.table.venue import Venue
from durak_bot.tournament.state import Attendance, Entrant, Plan, Stage, Tournament

from . import chats
from .database import Connection
from .schema import bulletins, entrants, people, tournaments
from .upserts import upsert

_IS_RECENT = tournaments.c.is_archived == false()
_IS_OPEN = _IS_RECENT & (tournaments.c.stage != Stage.OVER)
_ENTERED_BY = (
    select(tournaments.c.id)
    .join(entrants)
    .where(_IS_OPEN, entrants.c.attendance.in_((Attendance.IN, Attendance.ASKED)))
    .where(entrants.c.person_id == bindparam("person_id"))
)
# Below zero, where no person's id is.
ENTRY_NUMBER = -(entrants.c.tournament_id * 1_000_000 + entrants.c.key)
_AS_THEY_ARE = ("version", "pace", "rounds", "wait", "stage", "round", "since", "season", "finish")
_ENTRANT_AS_THEY_ARE = (
    "key",
    "attendance",
    "points",
    "games",
    "fools",
    "table_id",
    "was_busy",
    "table_number",
    "entered_at",
)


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
        plan=plan_of(row.plan),
        zone=chat.zone,
        stage=Stage(row.stage),
        round=row.round,
        since=row.since,
        season=row.season,
        finish=row.finish,
        is_archived=row.is_archived,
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
        "plan": json.dumps(asdict(tournament.plan)),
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
        await connection.execute(
            upsert(connection, entrants, "person_id", *_ENTRANT_AS_THEY_ARE), rows
        )
    return saved_id


async def ids(connection: Connection) -> list[int]:
    """Of those that are not archived."""
    return list(await connection.scalars(select(tournaments.c.id).where(_IS_RECENT)))


async def open_in_group(connection: Connection, group_id: int) -> list[int]:
    """One that is under way comes first, and then the soonest."""
    query = select(tournaments.c.id, tournaments.c.round, tournaments.c.plan)
    rows = await connection.execute(query.where(tournaments.c.group_id == group_id, _IS_OPEN))
    found = [(not row.round, plan_of(row.plan).starts_at or 0, row.id) for row in rows]
    return [tournament_id for *_, tournament_id in sorted(found)]


async def of_person(connection: Connection, person_id: int) -> list[int]:
    """Of those that are not archived."""
    query = select(tournaments.c.id).join(entrants).where(entrants.c.person_id == person_id)
    return sorted(await connection.scalars(query.where(_IS_RECENT)))


async def give_alias(connection: Connection, person_id: int) -> None:
    """Before an erasure. It is the number of their first entry, and so tells nothing of them."""
    own = entrants.c.person_id == person_id
    if alias := await connection.scalar(select(func.max(ENTRY_NUMBER)).where(own)):
        await connection.execute(update(entrants).where(own).values(alias=alias))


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


async def archive(connection: Connection, before: float) -> None:
    """Those that were over by then. One whose first round was never dealt is dropped."""
    is_old = _IS_RECENT & (tournaments.c.stage == Stage.OVER) & (tournaments.c.updated_at < before)
    query = select(tournaments.c.id, tournaments.c.round).where(is_old)
    rounds = {
        row.id: row.round
        for row in await connection.execute(query.with_for_update(skip_locked=True))
    }
    await connection.execute(delete(bulletins).where(bulletins.c.tournament_id.in_(rounds)))
    statement = update(tournaments).where(tournaments.c.id.in_(rounds))
    await connection.execute(statement.values(is_archived=True))
    unplayed = [tournament_id for tournament_id, played in rounds.items() if not played]
    for column in (entrants.c.tournament_id, tournaments.c.id):
        await connection.execute(delete(column.table).where(column.in_(unplayed)))


async def archive_all(connection: Connection) -> None:
    """Those that are open end as they stand."""
    over = {"stage": Stage.OVER, "finish": "stopped", "due_at": None}
    await connection.execute(update(tournaments).where(_IS_OPEN).values(over))
    await connection.execute(update(entrants).values(table_id=None, was_busy=False))
    await archive(connection, sys.float_info.max)


def plan_of(stored: str) -> Plan:
    return Plan(**json.loads(stored))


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
        row.table_number,
        row.entered_at,
    )


def _entrant_row(tournament_id: int, entrant: Entrant) -> dict[str, Any]:
    person_id = entrant.person.id if entrant.person else None
    row = {name: getattr(entrant, name) for name in _ENTRANT_AS_THEY_ARE}
    return row | {"tournament_id": tournament_id, "person_id": person_id}
