"""A company's series: any of its finished games leads to its next one."""

from dataclasses import dataclass, replace

from durak_bot.store import people, tables
from durak_bot.table import starting
from durak_bot.table.kinds import StrangersTable
from durak_bot.table.phases import Ended, Lobby, Playing, Status, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rematch import keeps_partners, require_invitation, require_right, seats_for
from durak_bot.table.requests import Leave
from durak_bot.table.rights import Actor, Via, require_reach
from durak_bot.table.seats import Involvement, Person, Standing
from durak_bot.table.venue import Origin

from .. import locking, queries
from ..locking import LockedChat
from ..scheduling import Job
from ..work import Work
from . import lobbies, opening, pairing


@dataclass(frozen=True)
class TellOfDecline(Job):
    """A front end runs it, to tell whoever asked for the rematch."""

    kind = "tell-of-decline"

    table_id: int  # of the finished game
    decliner_id: int
    asker_id: int


async def leaving_for(work: Work, actor: Actor, table_id: int) -> Leave:
    """Saying no to a finished game's rematch is leaving that lobby."""
    require_invitation(game := await queries.read(work.connection, table_id), actor)
    return Leave(await tables.latest_in_series(work.connection, game.series))


async def note_leaving(work: Work, lobby: Table, actor: Actor) -> None:
    seat, host = actor.seat_at(lobby), lobby.host
    if seat and seat.standing == Standing.INVITED and host and host.person and lobby.rematch_of:
        await work.defer(TellOfDecline(lobby.rematch_of, actor.person.id, host.person.id))


async def rematch(work: Work, actor: Actor, table_id: int) -> Table:
    """Put the actor in for the company's next game.

    Gives its lobby, the game if that deals it, or the game that must end first.
    """
    person = await locking.lock_person(work, actor)
    # Read without its lock, which would come before its group's.
    tapped = await queries.read(work.connection, table_id)
    require_reach(tapped, actor)
    require_right(tapped, actor)
    await work.access.require_welcome_or_seat(work.connection, person.id, tapped.venue)
    place = await locking.lock_chat_of(work, actor, table_id)
    if isinstance(tapped.kind, StrangersTable):
        await pairing.leave_other_strangers(work, person, tapped.series)
    if tapped.venue is None:
        await work.table(tapped.series)  # with no group to lock, this keeps two askers in line
    latest = await work.table(await tables.latest_in_series(work.connection, tapped.series))
    if latest.venue is None and person.id in latest.barred:
        raise Refusal(Cause.BARRED)
    if isinstance(latest, Lobby):
        is_in = latest.involvements().get(person.id) == Involvement.LIVE
        return latest if is_in else await lobbies.seat(work, latest, person, actor.via)
    if isinstance(latest, Playing):
        return await _book(work, latest, person)
    if latest.status == Status.CLOSED and latest.rematch_of:
        latest = await queries.read(work.connection, latest.rematch_of)
    if not isinstance(latest, Ended) or latest.status != Status.FINISHED:
        raise Refusal(Cause.STALE)
    opening.require_right_to_open(actor, place)
    return await _open(work, latest, person, place, actor.via)


async def _book(work: Work, game: Playing, person: Person) -> Table:
    seat = game.seat_of(person.id)
    if (seat and seat.is_present) or person.id in game.booked:
        return game
    if seat is None:
        starting.require_room(game.rules, len(game.seats) + len(game.booked) + 1)
    return await work.save(replace(game, booked=(*game.booked, person.id)))


async def _open(work: Work, last: Ended, asker: Person, place: LockedChat, via: Via) -> Table:
    venue = await opening.admit(work, place, last.pace, asker)
    if venue is None and last.is_solo:
        await lobbies.require_no_solo_game(work, asker)
    known = await people.find(work.connection, list(last.involvements()))
    for person_id in known.keys() & set(last.booked):
        try:
            await lobbies.require_free(work, venue, last.pace, known[person_id])
        except Refusal:
            del known[person_id]
    seats = seats_for(last, asker, via, known)
    if isinstance(last.kind, StrangersTable) and len(seats) < len(last.seats):
        raise Refusal(Cause.OPPONENT_GONE)
    host_key = next(seat.key for seat in seats if seat.person == asker)
    table = starting.start(
        seats,
        # A long pace forced its way of throwing in, which must not become the place's rule.
        replace(last.rules, throw_in=place.chat.rules.throw_in)
        if last.pace.is_long
        else last.rules,
        last.pace,
        venue,
        Origin.REMATCH,
        work.play_time,
        work.rng,
        host_key=host_key,
        after=last,
    )
    if isinstance(table, Lobby) and not keeps_partners(last, seats):
        table = replace(table, deals_by_itself=False)
    return await lobbies.store(work, table)
