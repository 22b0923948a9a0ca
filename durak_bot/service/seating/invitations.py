"""Tables for friends without a group, who sit down by a link."""

from dataclasses import dataclass
from typing import NamedTuple

from durak_bot.store import people
from durak_bot.table import starting
from durak_bot.table.kinds import FriendsTable
from durak_bot.table.lobby import invite, join_as_guest
from durak_bot.table.phases import Status, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import AskAgain
from durak_bot.table.rights import Actor, Via
from durak_bot.table.seats import Involvement, Seat, Standing
from durak_bot.table.venue import Origin

from .. import locking, queries
from ..actions import Service, action
from ..people import history
from ..scheduling import Job
from ..tickets import Ticket
from ..work import Work
from . import lobbies

FRIENDS_OFFERED, GAMES_SEARCHED = 4, 30


@dataclass(frozen=True)
class TellOfGuest(Job):
    """A front end runs it, to bring the host back however old the link is."""

    kind = "tell-of-guest"

    table_id: int


@dataclass(frozen=True)
class AskToPlay(Job):
    """A front end runs it, to tell somebody once that a seat is kept for them."""

    kind = "ask-to-play"

    table_id: int
    person_id: int


@dataclass(frozen=True)
class TellOfNo(Job):
    """A front end runs it, to tell a host that somebody who was asked will not come."""

    kind = "tell-of-no"

    table_id: int
    person_id: int


class Friend(NamedTuple):
    name: str
    request: AskAgain


class Visit(NamedTuple):
    table: Table
    was_seated: bool  # already


@action
async def open_lobby(work: Work, actor: Actor) -> Visit:
    """With no computer. It waits beside whatever the actor plays meanwhile."""
    person = await locking.lock_person(work, actor)
    place = await locking.lock_chat(work, actor, None)
    if lobby := await place.lobby(work, Origin.INVITATION):
        return Visit(lobby, was_seated=True)
    rules, pace = place.chat.rules, place.chat.pace
    await lobbies.require_free(work, None, pace, person)
    table = starting.start(
        [Seat(0, person)], rules, pace, None, Origin.INVITATION, work.play_time, work.rng
    )
    return Visit(await work.save(table), was_seated=False)


@action
async def accept(work: Work, actor: Actor, ticket: Ticket | None) -> Visit:
    person = await locking.lock_person(work, actor)
    work.newcomers.clear()  # they have started the bot, whatever has become of the table
    if ticket is None or not ticket.is_genuine:
        raise Refusal(Cause.FORGED_INVITATION)
    table = await work.table(ticket.table_id)
    if table.involvements().get(person.id) == Involvement.LIVE:
        return Visit(table, was_seated=True)
    if not table.takes_guests:
        raise Refusal(Cause.SPENT_INVITATION)
    await lobbies.require_free(work, None, table.pace, person)
    joined = join_as_guest(table.as_lobby(), person, has_page=actor.via == Via.PAGE)
    await work.defer(TellOfGuest(table.id))
    return Visit(await lobbies.changed(work, joined), was_seated=False)


async def last_friends(service: Service, person_id: int) -> list[Friend]:
    """Whom the person has lately played by invitation, the latest first."""
    friends: dict[int, Friend] = {}
    for table, _, _ in (await history.finished(service, person_id, None, GAMES_SEARCHED))[0]:
        for seat in table.seats if _is_among_friends(table, person_id) else ():
            if seat.person and seat.person.id != person_id and seat.is_still_around:
                friend = Friend(seat.person.name, AskAgain(table.id, seat.key))
                friends.setdefault(seat.person.id, friend)
    return list(friends.values())[:FRIENDS_OFFERED]


@action
async def ask_again(work: Work, actor: Actor, request: AskAgain) -> Table:
    """Whatever stands in the way, the asker is told the same, which gives away no choice."""
    past = await queries.read(work.connection, request.table_id)
    if not _is_among_friends(past, actor.person.id):
        raise Refusal(Cause.NOT_YOUR_TABLE)
    seat = past.seat_by_key(request.key)
    friend = await people.lock(work.connection, seat.person.id) if seat.person else None
    if not (friend and friend.reachable and friend.may_be_asked and seat.is_still_around):
        raise Refusal(Cause.CANNOT_ASK)
    lobby = (await open_lobby(actor)(work)).table.as_lobby()
    invited = invite(lobby, friend)
    if not await lobbies.note_call(work, friend, lobby.venue, lobby.pace):
        raise Refusal(Cause.CANNOT_ASK)
    await work.defer(AskToPlay(lobby.id, friend.id))
    return await lobbies.changed(work, invited)


async def note_answer(work: Work, table: Table, actor: Actor, is_yes: bool) -> None:
    seat = actor.seat_at(table)
    if not seat or seat.standing != Standing.INVITED:
        return
    if is_yes and table.origin == Origin.INVITATION:
        await work.defer(TellOfGuest(table.id))
    elif not is_yes and table.origin in (Origin.INVITATION, Origin.CHALLENGE):
        await work.defer(TellOfNo(table.id, actor.person.id))


def _is_among_friends(table: Table, person_id: int) -> bool:
    seat = table.seat_of(person_id)
    is_over = isinstance(table.kind, FriendsTable) and table.status == Status.FINISHED
    return is_over and seat is not None and seat.is_still_around
