"""Sums over the tournaments that are over."""

from sqlalchemy import func, select

from durak_bot.table.seats import Person
from durak_bot.tournament.seasons import Evening
from durak_bot.tournament.state import Entrant, Stage

from .database import Connection
from .schema import entrants, people, tournaments
from .tournaments import ENTRY_NUMBER, plan_of

_COUNTS = (tournaments.c.stage == Stage.OVER) & (entrants.c.games > 0)


async def months(connection: Connection, group_id: int) -> list[int]:
    query = select(tournaments.c.season).join(entrants).distinct()
    query = query.where(tournaments.c.group_id == group_id, _COUNTS)
    return sorted(await connection.scalars(query))


async def is_being_played(connection: Connection, group_id: int, month: int) -> bool:
    query = select(tournaments.c.id).filter_by(group_id=group_id, season=month)
    return bool(await connection.scalar(query.where(tournaments.c.stage != Stage.OVER)))


async def evenings(connection: Connection, group_id: int, month: int) -> list[Evening]:
    query = select(tournaments.c.id, tournaments.c.plan).filter_by(group_id=group_id, season=month)
    rows = await connection.execute(query.join(entrants).where(_COUNTS).distinct())
    found = (Evening(row.id, plan_of(row.plan).starts_at or 0) for row in rows)
    return sorted(found, key=lambda evening: evening.began_at)


async def totals(connection: Connection, group_id: int, month: int) -> list[Entrant]:
    """The keys follow who entered first, and so stay as they are when somebody is erased."""
    who = func.coalesce(entrants.c.person_id, entrants.c.alias, ENTRY_NUMBER).label("who")
    each = select(who, ENTRY_NUMBER.label("entry"), *entrants.c["points", "games", "fools"])
    each = each.join_from(entrants, tournaments).where(_COUNTS, tournaments.c.season == month)
    rows = each.where(tournaments.c.group_id == group_id).subquery()
    sums = (func.sum(rows.c[name]) for name in ("points", "games", "fools"))
    query = select(rows.c.who, people.c.name, *sums).outerjoin(people, people.c.id == rows.c.who)
    query = query.group_by(rows.c.who, people.c.name).order_by(func.max(rows.c.entry).desc())
    return [
        Entrant(
            key,
            None if name is None else Person(who, name),
            points=points,
            games=games,
            fools=fools,
        )
        for key, (who, name, points, games, fools) in enumerate(await connection.execute(query))
    ]


async def places(connection: Connection, person_id: int) -> list[tuple[int, int, int]]:
    """For each tournament that they played: its group, its month, and their place or 0."""
    others = entrants.alias()
    ahead = select(func.count()).where(
        others.c.tournament_id == entrants.c.tournament_id, others.c.points > entrants.c.points
    )
    query = select(
        tournaments.c.group_id, tournaments.c.season, entrants.c.points, ahead.scalar_subquery()
    )
    query = query.join_from(entrants, tournaments).where(entrants.c.person_id == person_id, _COUNTS)
    return [
        (group_id, month, before + 1 if points else 0)
        for group_id, month, points, before in await connection.execute(query)
    ]
