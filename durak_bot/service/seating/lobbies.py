"""Sitting down at a table that waits, and what a person may sit at together."""

from dataclasses import replace

from durak_bot.store import access
from durak_bot.table import starting
from durak_bot.table.lobby import join
from durak_bot.table.phases import Ended, Lobby, Playing, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Via
from durak_bot.table.seats import Involvement, Person
from durak_bot.table.venue import Venue

from .. import agenda, queries
from ..work import Work

TABLES_PER_PERSON = 20


async def seat(work: Work, lobby: Lobby, person: Person, via: Via) -> Table:
    if lobby.involvements().get(person.id) != Involvement.LIVE:
        await require_free(work, lobby.venue, person)
    last = await queries.read(work.connection, lobby.rematch_of) if lobby.rematch_of else None
    joined = join(lobby, person, last if isinstance(last, Ended) else None, via == Via.PAGE)
    return lobby if joined == lobby else await changed(work, joined)


async def changed(work: Work, lobby: Lobby) -> Table:
    return await store(work, starting.after_change(lobby, work.play_time, work.rng))


async def store(work: Work, table: Table) -> Table:
    """Save a lobby, or what has just become of one."""
    if isinstance(table, Playing) and table.venue is None and not table.has_clock:
        # Only its one person can have had it dealt, so they are looking.
        table = table.with_seat(replace(table.people[0], acted_at=work.real_time))
    return await work.save(table)


async def require_welcome(work: Work, venue: Venue | None, person: Person) -> None:
    await work.access.require_welcome(work.connection, person.id, venue.group_id if venue else None)
    if await access.maintenance_since(work.connection) is not None:
        raise Refusal(Cause.MAINTENANCE)


async def require_free(work: Work, venue: Venue | None, person: Person) -> None:
    await require_welcome(work, venue, person)
    tables = (await agenda.read(work.connection, person.id)).commitments
    here = (t for t in tables if venue and t.venue and t.venue.group_id == venue.group_id)
    # A game that lasts for weeks must not keep its players from an evening's.
    if any(not (table.game and table.pace.is_long) for table in here):
        raise Refusal(Cause.ONE_SEAT)
    if len(tables) >= TABLES_PER_PERSON:
        raise Refusal(Cause.PERSON_LIMIT, most=TABLES_PER_PERSON)


async def require_no_solo_game(work: Work, person: Person) -> None:
    """Without a group, a person may sit with many friends, and once with the computer alone."""
    tables = (await agenda.read(work.connection, person.id)).tables
    if any(table.game and table.is_solo and table.venue is None for table in tables):
        raise Refusal(Cause.ONE_PRIVATE_GAME)
