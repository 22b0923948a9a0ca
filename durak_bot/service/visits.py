"""How an action by a person begins. Locks are taken in one order: person, chat, tables."""

from dataclasses import dataclass, replace

from durak_bot.store import chats, people
from durak_bot.store.chats import Chat
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Refusal, Why
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person
from durak_bot.table.venue import Venue

from . import finding
from .actions import action
from .people import persons
from .work import Work


@dataclass(frozen=True, slots=True)
class Place:
    """A group, or one person's own corner, locked."""

    chat: Chat
    venue: Venue | None

    async def lobby(self, work: Work) -> Lobby | None:
        table_ids = await finding.open_here(work.connection, self.venue, self.chat.id)
        return finding.waiting(await work.open_tables(table_ids), self.venue)


@action
async def look_in(work: Work, actor: Actor) -> None:
    """The action of somebody who only reads. In private, it confirms their held seats."""
    await enter(work, actor)


@action
async def look_at(work: Work, actor: Actor, table_id: int) -> Table:
    return await reach(work, actor, table_id)


async def meet(work: Work, actor: Actor) -> Person:
    """Lock and store the actor. Acting in private shows that they can be reached."""
    actor.require_name()
    person = await people.meet(work.connection, actor.person)
    if actor.venue is None and not person.reachable:
        person = replace(person, reachable=True)
        await persons.update(work, person)
    return person


async def enter(work: Work, actor: Actor) -> Place:
    if actor.venue is None:
        await meet(work, actor)
        return Place(await chats.lock(work.connection, actor.person.id), None)
    return await enter_group(work, actor.venue, actor.venue.title)


async def enter_group(work: Work, venue: Venue, title: str | None = None) -> Place:
    """A group from before an upgrade leads to the supergroup."""
    chat = await chats.lock(work.connection, venue.group_id, title)
    if chat.moved_to:
        chat = await chats.lock(work.connection, chat.moved_to)
    return Place(chat, Venue(chat.id, venue.topic_id, chat.title, chat.language))


async def reach(work: Work, actor: Actor, table_id: int) -> Table:
    place = await enter(work, actor)
    return within_reach(await work.table(table_id), actor, place.venue)


def within_reach(table: Table, actor: Actor, venue: Venue | None) -> Table:
    """The table, which must be this group's or, in private, the actor's."""
    if venue is None:
        is_allowed = actor.seat_at(table) is not None
    else:
        is_allowed = table.venue is not None and table.venue.group_id == venue.group_id
    if not is_allowed:
        raise Refusal(Why.NOT_YOUR_TABLE)
    return table
