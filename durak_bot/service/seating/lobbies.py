"""Sitting down at a table that waits, within what `table/overlap.py` allows."""

from dataclasses import replace

from durak_bot.store import access, calls, chats
from durak_bot.table import overlap, starting
from durak_bot.table.clock import Pace
from durak_bot.table.lobby import join
from durak_bot.table.phases import Ended, Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Via
from durak_bot.table.seats import Involvement, Person
from durak_bot.table.venue import Venue

from .. import agenda, queries
from ..agenda import Agenda
from ..pruning import CALL_MEMORY_SECONDS
from ..work import Work

CALLS_A_DAY = 5
SECONDS_BETWEEN_CALLS = 10 * 60.0


async def seat(work: Work, lobby: Lobby, person: Person, via: Via) -> Table:
    if lobby.involvements().get(person.id) != Involvement.LIVE:
        await require_free(work, lobby.venue, lobby.pace, person)
    last = await queries.read(work.connection, lobby.rematch_of) if lobby.rematch_of else None
    joined = join(lobby, person, last if isinstance(last, Ended) else None, via == Via.PAGE)
    return lobby if joined == lobby else await changed(work, joined)


async def changed(work: Work, lobby: Lobby) -> Table:
    return await store(work, starting.after_change(lobby, work.play_time, work.rng))


async def store(work: Work, table: Table) -> Table:
    """Save a lobby, or what has just become of one."""
    if overlap.is_against_the_computer(table) and (person := table.people[0].person):
        await require_no_solo_game(work, person)
        levels = tuple(seat.level for seat in table.seats if seat.level)
        chat = await chats.lock(work.connection, person.id)
        await chats.save(work.connection, replace(chat, computers=levels))
        # Only its one person can have had it dealt, so they are looking.
        table = table.with_seat(replace(table.people[0], acted_at=work.real_time))
    return await work.save(table)


async def require_welcome(work: Work, venue: Venue | None, person: Person) -> None:
    await work.access.require_welcome(work.connection, person.id, venue.group_id if venue else None)
    if await access.maintenance_since(work.connection) is not None:
        raise Refusal(Cause.MAINTENANCE)


async def require_free(work: Work, venue: Venue | None, pace: Pace, person: Person) -> None:
    await require_welcome(work, venue, person)
    require_room(await agenda.read(work.connection, person.id), venue, pace)


async def note_call(work: Work, person: Person, venue: Venue | None, pace: Pace) -> bool:
    """Whether they may be called to such a table now. A call that is held back is not used up."""
    made = await calls.made_since(work.connection, person.id, work.real_time - CALL_MEMORY_SECONDS)
    is_too_soon = any(work.real_time - at < SECONDS_BETWEEN_CALLS for at in made)
    if is_too_soon or len(made) >= CALLS_A_DAY or not person.reachable:
        return False
    try:
        await require_free(work, venue, pace, person)
    except Refusal:
        return False
    await calls.note_made(work.connection, person.id, work.real_time)
    return True


def require_room(own: Agenda, venue: Venue | None, pace: Pace) -> None:
    overlap.require_room(own.commitments, venue, pace)
    tournament = own.tournament_in(venue)
    if tournament and tournament.round and not pace.is_long:
        raise Refusal(Cause.IN_TOURNAMENT)


async def require_all_free_to_speed_up(work: Work, lobby: Lobby, pace: Pace) -> None:
    """Making a slow lobby quick seats its people at a quick table."""
    for person_id, how in lobby.involvements().items():
        if how == Involvement.LIVE:
            own = await agenda.read(work.connection, person_id)
            others = [entry for entry in own.entries if entry.table.id != lobby.id]
            try:
                require_room(replace(own, entries=others), lobby.venue, pace)
            except Refusal:
                raise Refusal(Cause.PACE_CLASH) from None


async def game_against_the_computer(work: Work, person: Person) -> Table | None:
    tables = (await agenda.read(work.connection, person.id)).tables
    return next(filter(overlap.is_against_the_computer, tables), None)


async def require_no_solo_game(work: Work, person: Person) -> None:
    if await game_against_the_computer(work, person):
        raise Refusal(Cause.ONE_PRIVATE_GAME)
