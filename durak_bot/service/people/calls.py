"""Calling people, who have asked for it, when a table or a tournament opens in their group."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from durak_bot.store import calls, people, tournaments
from durak_bot.table.phases import Lobby
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person
from durak_bot.table.venue import Venue
from durak_bot.tournament.state import Stage, Tournament

from .. import locking, queries
from ..actions import Service, action
from ..scheduling import Job
from ..seating import lobbies
from ..work import Work

# "on" is the next time, unless it is every time already.
When = Literal["on", "next", "always", "never"]

# Few enough that other people's moves hardly wait for them.
PEOPLE_AT_ONCE = 10
GROUPS_LISTED = 50


@dataclass(frozen=True)
class CallPeople(Job):
    """A front end runs it, with `take_turn`."""

    kind = "call-people"

    group_id: int
    table_id: int | None = None
    tournament_id: int | None = None
    above: int = 0  # the people up to this id are done


class Wish(NamedTuple):
    person: Person
    when: When


class Calling(NamedTuple):
    subject: Lobby | Tournament
    venue: Venue
    host: str
    wishes: list[Wish]


@action
async def wish(work: Work, actor: Actor, venue: Venue, when: When) -> Wish:
    actor.require_name()
    if when != "never":
        actor.require_member(venue, was_there=False)
    # Whoever only says no is not stored for it.
    person = actor.person if when == "never" else await locking.lock_person(work, actor)
    group_id = (await locking.lock_group(work, venue, venue.title or None)).chat.id
    if when == "on":
        when = (
            "always" if await calls.is_every_time(work.connection, group_id, person.id) else "next"
        )
    if when == "never":
        await calls.remove(work.connection, group_id, person.id)
    else:
        await calls.save(work.connection, group_id, person.id, every_time=when == "always")
    return Wish(person, when)


async def groups_of(service: Service, person_id: int) -> list[tuple[int, str]]:
    async with service.database.read() as connection:
        return await calls.groups_of(connection, person_id, GROUPS_LISTED)


async def begin(work: Work, job: CallPeople) -> None:
    if await calls.people_of(work.connection, job.group_id, 0, 1):
        await work.defer(job)


@action
async def take_turn(work: Work, job: CallPeople) -> Calling | None:
    """Note that some people are called. The pause between calls makes a repeat harmless."""
    if (subject := await _still_waiting(work, job)) is None or subject.venue is None:
        return None
    venue, wishes = subject.venue, []
    person_ids = await calls.people_of(work.connection, venue.group_id, job.above, PEOPLE_AT_ONCE)
    for person_id in person_ids:
        person = await people.lock(work.connection, person_id)
        every_time = await calls.is_every_time(work.connection, venue.group_id, person_id)
        if person and every_time is not None and await _call(work, person, subject):
            if not every_time:
                await calls.remove(work.connection, venue.group_id, person_id)
            wishes.append(Wish(person, "always" if every_time else "next"))
    if len(person_ids) == PEOPLE_AT_ONCE:
        await work.defer(replace(job, above=person_ids[-1]))
    host = subject.host.person if isinstance(subject, Lobby) and subject.host else subject.host
    return Calling(subject, venue, host.name if isinstance(host, Person) else "", wishes)


async def _still_waiting(work: Work, job: CallPeople) -> Lobby | Tournament | None:
    if job.table_id:
        table = await queries.read(work.connection, job.table_id)
        return table if isinstance(table, Lobby) else None
    tournament = await tournaments.find(work.connection, job.tournament_id or 0)
    return tournament if tournament and tournament.stage == Stage.SIGN_UP else None


async def _call(work: Work, person: Person, subject: Lobby | Tournament) -> bool:
    is_there = (
        subject.seat_of(person.id) if isinstance(subject, Lobby) else subject.entrant_of(person.id)
    )
    return not is_there and await lobbies.note_call(work, person, subject.venue, subject.pace)
