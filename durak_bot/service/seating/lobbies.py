"""Sitting down at a table that waits, arranging its seats, and dealing."""

from dataclasses import replace

from durak_bot.computer import Level
from durak_bot.store import access, tables
from durak_bot.table import lobby as changes
from durak_bot.table import starting
from durak_bot.table.phases import Ended, Lobby, Playing, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Involvement, Person
from durak_bot.table.venue import Venue

from .. import queries, visits
from ..actions import action
from ..work import Work

TABLES_PER_PERSON = 20


@action
async def join(work: Work, actor: Actor, table_id: int) -> Table:
    person = await visits.meet(work, actor)
    return await seat(work, await _lobby(work, actor, table_id), person)


@action
async def add_computer(work: Work, actor: Actor, table_id: int) -> Table:
    return await changed(work, changes.add_computer(await _lobby(work, actor, table_id), actor))


@action
async def set_level(work: Work, actor: Actor, table_id: int, key: int, level: Level) -> Table:
    lobby = await _lobby(work, actor, table_id)
    return await changed(work, changes.set_level(lobby, actor, key, level))


@action
async def remove_computer(work: Work, actor: Actor, table_id: int, key: int) -> Table:
    lobby = await _lobby(work, actor, table_id)
    return await changed(work, changes.remove_computer(lobby, actor, key))


@action
async def swap_seats(work: Work, actor: Actor, table_id: int, key: int, above_key: int) -> Table:
    lobby = await _lobby(work, actor, table_id)
    return await changed(work, changes.swap_seats(lobby, actor, key, above_key))


@action
async def check_place(work: Work, actor: Actor, table_id: int) -> Lobby:
    """Refuses whoever has no say in this lobby."""
    changes.require_place(lobby := await _lobby(work, actor, table_id), actor)
    return lobby


@action
async def deal(work: Work, actor: Actor, table_id: int, without_unconfirmed: bool = False) -> Table:
    """Gives the lobby back as it was while somebody at it cannot be dealt to."""
    lobby = await _lobby(work, actor, table_id)
    has_stood = work.play_time >= work.timing.anyone_deals_at(lobby)
    table = changes.deal(lobby, actor, has_stood, without_unconfirmed, work.play_time, work.rng)
    return lobby if table is lobby else await store(work, table)


async def seat(work: Work, lobby: Lobby, person: Person) -> Table:
    if lobby.involvements().get(person.id) != Involvement.LIVE:
        await require_free(work, lobby.venue, person)
    last = await queries.read(work.connection, lobby.rematch_of) if lobby.rematch_of else None
    joined = changes.join(lobby, person, last if isinstance(last, Ended) else None)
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
    live = [s for s in await tables.open_of_person(work.connection, person.id) if s.is_live]
    here = [seat.table_id for seat in live if venue and seat.group_id == venue.group_id]
    # A game that lasts for weeks must not keep its players from an evening's.
    if any(
        not (t.game and t.pace.is_long) for t in await queries.still_open(work.connection, here)
    ):
        raise Refusal(Cause.ONE_SEAT)
    if len(live) >= TABLES_PER_PERSON:
        raise Refusal(Cause.PERSON_LIMIT, most=TABLES_PER_PERSON)


async def require_no_solo_game(work: Work, person: Person) -> None:
    """Without a group, a person may sit with many friends, and once with the computer alone."""
    table_ids = await queries.open_here(work.connection, None, person.id)
    if any(t.game and t.is_solo for t in await queries.still_open(work.connection, table_ids)):
        raise Refusal(Cause.ONE_PRIVATE_GAME)


async def _lobby(work: Work, actor: Actor, table_id: int) -> Lobby:
    return (await visits.reach(work, actor, table_id)).as_lobby()
