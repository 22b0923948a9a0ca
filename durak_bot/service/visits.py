"""How an action by a person begins. Locks are taken in one order: person, chat, tables."""

from dataclasses import dataclass, replace

from durak_bot.store import chats, people
from durak_bot.store.chats import Chat
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person
from durak_bot.table.venue import Origin, Venue

from . import queries
from .actions import action
from .people import persons
from .work import Work


@dataclass(frozen=True, slots=True)
class LockedChat:
    """A group, or one person's own corner, locked."""

    chat: Chat
    venue: Venue | None

    async def lobby(self, work: Work, origin: Origin = Origin.OPENED) -> Lobby | None:
        table_ids = await queries.open_here(work.connection, self.venue, self.chat.id)
        return queries.waiting(await work.open_tables(table_ids), self.venue, self.chat.id, origin)


@action
async def look_in(work: Work, actor: Actor) -> None:
    """The action of somebody who only reads. In private, it confirms their held seats."""
    await enter(work, actor)


@action
async def sign_up(work: Work, actor: Actor) -> None:
    """Store somebody who has started the bot, and so can be dealt to."""
    await meet(work, actor)


@action
async def follow_link(work: Work, actor: Actor, table_id: int) -> Table | None:
    """Signs the actor up, whatever has become of the table."""
    await meet(work, actor)
    try:
        return await queries.read(work.connection, table_id)
    except Refusal:
        return None


async def meet(work: Work, actor: Actor) -> Person:
    """Lock and store the actor, who is about to sit down or to choose a setting."""
    actor.require_name()
    if await people.add(work.connection, actor.person):
        work.newcomers.append(actor.person.id)
    return await _refresh(work, actor)


async def enter(work: Work, actor: Actor) -> LockedChat:
    """It stores nobody, so that whoever was erased stays so."""
    if actor.venue:
        return await enter_group(work, actor.venue, actor.venue.title)
    person_id = actor.person.id
    if await people.lock(work.connection, person_id):
        await _refresh(work, actor)
    # The person's lock covers their own corner.
    return LockedChat(await chats.find(work.connection, person_id) or Chat(person_id), None)


async def enter_group(work: Work, venue: Venue, title: str | None = None) -> LockedChat:
    """A group from before an upgrade leads to the supergroup."""
    chat = await chats.lock(work.connection, venue.group_id, title)
    if chat.moved_to:
        chat = await chats.lock(work.connection, chat.moved_to)
    return LockedChat(chat, Venue(chat.id, venue.topic_id, chat.title, chat.language))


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
        raise Refusal(Cause.NOT_YOUR_TABLE)
    return table


async def _refresh(work: Work, actor: Actor) -> Person:
    """Acting in private shows that the person can be reached."""
    person = await people.meet(work.connection, actor.person)
    if actor.venue is None and not person.reachable:
        person = replace(person, reachable=True)
        await persons.update(work, person)
    return person
