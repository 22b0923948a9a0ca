"""Reading without a lock. What is found may have changed by the time it is acted on."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from durak_bot.store import Connection, chats, documents, people, tables, tournaments, turns
from durak_bot.store.chats import Chat
from durak_bot.store.documents import UnreadableTable
from durak_bot.table.clock import Shown
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.seats import Person
from durak_bot.table.venue import Origin, Venue
from durak_bot.tournament.state import Tournament

from .actions import Service


async def table(service: Service, table_id: int) -> Table:
    async with service.database.read() as connection:
        return await read(connection, table_id)


async def latest_in_series(service: Service, series_id: int) -> list[Table]:
    """Its newest table and, unless that was dealt, the game before it."""
    async with service.database.read() as connection:
        latest = await read(connection, await tables.latest_in_series(connection, series_id))
        if latest.game or latest.rematch_of is None:
            return [latest]
        return [await read(connection, latest.rematch_of), latest]


async def shown_turns(service: Service, table_id: int) -> dict[int, Shown]:
    """By seat key."""
    async with service.database.read() as connection:
        return await turns.of_table(connection, table_id)


async def surroundings(service: Service, person: Person, chat_id: int) -> tuple[Person, Chat]:
    """The person with their stored choices, and what is remembered of the chat."""
    async with service.database.read() as connection:
        chat = await chats.find(connection, chat_id) or Chat(chat_id)
        if chat.moved_to:
            chat = await chats.find(connection, chat.moved_to) or Chat(chat.moved_to)
        return await with_choices(connection, person), chat


async def require_welcome(service: Service, person_id: int, venue: Venue | None) -> None:
    async with service.database.read() as connection:
        await service.access.require_welcome_or_seat(connection, person_id, venue)


async def persons(service: Service, ids: Iterable[int]) -> list[Person]:
    """Those of them who are stored."""
    async with service.database.read() as connection:
        return list((await people.find(connection, list(ids))).values())


async def tables_here(service: Service, venue: Venue | None, person_id: int) -> list[Table]:
    async with service.database.read() as connection:
        return await still_open(connection, await open_here(connection, venue, person_id))


async def tournament(service: Service, tournament_id: int) -> Tournament:
    async with service.database.read() as connection:
        if (found := await tournaments.find(connection, tournament_id)) is None:
            raise Refusal(Cause.TOURNAMENT_OVER)
        return found


async def tournament_in(service: Service, group_id: int) -> int | None:
    """The id of the one that is under way in the group, or else of the next."""
    async with service.database.read() as connection:
        return next(iter(await tournaments.open_in_group(connection, group_id)), None)


def waiting(
    candidates: Iterable[Table],
    venue: Venue | None,
    person_id: int,
    origin: Origin = Origin.OPENED,
    is_slow: bool = False,
) -> Lobby | None:
    """A topic's quick or slow lobby that is everybody's or, in private, the person's own.

    Rematches wait beside it, and so does a table to which friends are invited.
    """

    def is_the_one(lobby: Lobby) -> bool:
        if venue:
            return lobby.rematch_of is None and lobby.pace.is_long == is_slow
        return lobby.origin == origin and lobby.host == lobby.seat_of(person_id)

    return next(filter(is_the_one, lobbies_at(candidates, venue)), None)


def lobbies_at(candidates: Iterable[Table], venue: Venue | None) -> list[Lobby]:
    topic_id = venue.topic_id if venue else None
    lobbies = (table for table in candidates if isinstance(table, Lobby))
    return [lobby for lobby in lobbies if not lobby.venue or lobby.venue.topic_id == topic_id]


async def open_here(connection: Connection, venue: Venue | None, person_id: int) -> list[int]:
    """The open tables of a group or, with none, the person's own that have no group."""
    if venue:
        return await tables.open_in_group(connection, venue.group_id)
    seats = await tables.open_of_person(connection, person_id)
    return [seat.table_id for seat in seats if seat.group_id is None]


async def with_choices(connection: Connection, person: Person) -> Person:
    if (stored := (await people.find(connection, [person.id])).get(person.id)) is None:
        return person
    language = person.client_language or stored.client_language
    return replace(stored, name=person.name, client_language=language)


async def read(connection: Connection, table_id: int) -> Table:
    if (row := await tables.find(connection, table_id)) is None:
        raise Refusal(Cause.TABLE_ENDED)
    return documents.decode(row)


async def still_open(connection: Connection, table_ids: Iterable[int]) -> list[Table]:
    found = []
    for table_id in table_ids:
        with suppress(UnreadableTable):
            found.append(await read(connection, table_id))
    return [table for table in found if table.is_open]
