"""What changes with a person: their choices, whether the bot can reach them, and erasure."""

from dataclasses import replace

from durak_bot.store import chats, people, screens, tables, tallies
from durak_bot.store.people import Person
from durak_bot.store.tables import Tie
from durak_bot.tableview import Standing, Status

from . import departures, flow, lobby
from .work import Work

NOBODY = 0  # the chat of private games whose player was erased


async def meet(work: Work, sender: Person, in_private: bool) -> Person:
    """Lock and return what is stored of a person. Writing in private confirms their held seats."""
    person = await people.meet(work.connection, sender)
    if in_private and not person.reachable:
        person = replace(person, reachable=True)
        await update(work, person)
    return person


async def update(work: Work, person: Person) -> None:
    """Store the person, and bring their open tables into line."""
    await people.save(work.connection, person)
    for table in await work.tables_of(person.id, Tie.LIVE, Tie.WATCHING):
        if (seat := table.seat_of(person.id)) is None:
            continue
        seat.person = person
        if table.is_private:
            table.language = person.speaks
        if table.status == Status.PLAYING:
            if person.reachable or seat.out_in_bout is not None:
                await flow.advance(work, table)
            else:
                await departures.leave(work, table, person.id)
        else:
            if seat.standing != Standing.INVITED:
                seat.standing = lobby.standing_of(person)
            await lobby.changed(work, table)


async def lose(work: Work, person_id: int) -> None:
    """The person blocked the bot, or their account is gone."""
    person = await people.lock(work.connection, person_id)
    if person and person.reachable:
        await update(work, replace(person, reachable=False))


async def leave_chat(work: Work, person_id: int, chat_id: int) -> None:
    """Past games are marked too: their Rematch would let a banned person post in the group."""
    for table in await work.tables_of(person_id, *Tie, chat_id=chat_id):
        seat = table.seat_of(person_id)
        if seat is None or seat.left_chat:
            continue
        seat.left_chat = True
        if table.is_open and seat in table.people_with_cards:
            await departures.leave(work, table, person_id)
        else:
            await work.save(table)


async def forget(work: Work, person_id: int) -> None:
    """Erase a person. Their seats stay in other people's games, without a name."""
    await people.lock(work.connection, person_id)
    # Found first: whoever leaves a lobby is no longer tied to it.
    every_table = await work.tables_of(person_id, *Tie)
    for table in every_table:
        if table.is_open and table.seat_of(person_id) in table.people_with_cards:
            await departures.leave(work, table, person_id)
        if seat := table.seat_of(person_id):
            seat.person, seat.tally, seat.tapped_at = None, None, 0.0
        if table.chat_id == person_id:
            table.chat_id = NOBODY
        await (flow.advance(work, table) if table.status == Status.PLAYING else work.save(table))
    # Private lobbies that were left, and tables that cannot be read, are not found above.
    await tables.move_chat(work.connection, person_id, NOBODY)
    await tables.forget_person(work.connection, person_id)
    await screens.erase_chat(work.connection, person_id)
    await tallies.erase(work.connection, person_id)
    await chats.erase(work.connection, person_id)
    await people.erase(work.connection, person_id)
