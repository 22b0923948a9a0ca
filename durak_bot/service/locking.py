"""How an action by a person begins. Locks are taken in one order: person, chat, tables."""

from contextlib import suppress
from dataclasses import dataclass, replace

from durak_bot.store import chats, people, tables
from durak_bot.store.chats import Chat
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Refusal
from durak_bot.table.rights import Actor, Via
from durak_bot.table.seats import Person
from durak_bot.table.venue import Origin, Venue

from . import queries
from .actions import action
from .people import persons
from .work import Work


@dataclass(frozen=True, slots=True)
class LockedChat:
    """A group, or one person's private chat, locked."""

    chat: Chat
    venue: Venue | None

    async def lobby(
        self, work: Work, origin: Origin = Origin.OPENED, is_slow: bool = False
    ) -> Lobby | None:
        table_ids = await queries.open_here(work.connection, self.venue, self.chat.id)
        tables = await work.open_tables(table_ids)
        return queries.waiting(tables, self.venue, self.chat.id, origin, is_slow)


@action
async def look_in(work: Work, actor: Actor, venue: Venue | None) -> None:
    """The action of somebody who only reads. In private, it confirms their held seats."""
    await lock_chat(work, actor, venue)


@action
async def sign_up(work: Work, actor: Actor, table_id: int | None = None) -> Table | None:
    """Store somebody who has started the bot. Gives the table that their link names."""
    await lock_person(work, actor)
    with suppress(Refusal):
        return await queries.read(work.connection, table_id) if table_id else None
    return None


async def lock_person(work: Work, actor: Actor) -> Person:
    """It stores the actor, who is about to sit down or to choose a setting."""
    actor.require_name()
    if await people.add(work.connection, actor.person):
        work.newcomers.append(actor.person.id)
    return await _refresh(work, actor)


async def lock_chat(work: Work, actor: Actor, venue: Venue | None) -> LockedChat:
    """A group or else the actor's own. It stores nobody, so that whoever was erased stays so."""
    person_id = actor.person.id
    if (venue is None or actor.via == Via.PRIVATE_CHAT) and await people.lock(
        work.connection, person_id
    ):
        await _refresh(work, actor)
    if venue:
        return await lock_group(work, venue, venue.title or None)
    return LockedChat(await chats.find(work.connection, person_id) or Chat(person_id), None)


async def lock_group(work: Work, venue: Venue, title: str | None = None) -> LockedChat:
    """A group from before an upgrade leads to the supergroup."""
    chat = await chats.lock(work.connection, venue.group_id, title)
    if chat.moved_to:
        chat = await chats.lock(work.connection, chat.moved_to)
    return LockedChat(chat, Venue(chat.id, venue.topic_id, chat.title, chat.language))


async def lock_chat_of(work: Work, actor: Actor, table_id: int) -> LockedChat:
    """Where a table stands is read without its lock, which would come before its group's."""
    row = await tables.find(work.connection, table_id)
    venue = Venue(row.group_id, row.topic_id) if row and row.group_id else None
    return await lock_chat(work, actor, venue)


async def _refresh(work: Work, actor: Actor) -> Person:
    person = await people.meet(work.connection, actor.person)
    if actor.via == Via.PRIVATE_CHAT and not person.reachable:
        person = replace(person, reachable=True)
        await persons.update(work, person)
    return person
