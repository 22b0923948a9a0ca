"""Banning a person or a group. Nobody becomes a fool by it."""

from durak_bot.store import access, chats, people
from durak_bot.table import departures
from durak_bot.table.ending import end
from durak_bot.table.refusals import Cause, Refusal

from ..actions import Service, action
from ..people import groups, persons
from ..work import Work


@action
async def ban(work: Work, chat_id: int) -> None:
    """A group's tables close. A person is removed from theirs, which do not count for them."""
    if chat_id in work.access.owners:
        raise Refusal(Cause.BAN_OWNER)
    if chat_id < 0:
        chat_id = (await chats.lock(work.connection, chat_id)).moved_to or chat_id
        tables = await groups.open_tables(work, chat_id)
        await groups.end_tournaments(work, chat_id)
        for table in tables:
            await work.save(end(table, "stopped"))
    else:
        person = await people.lock(work.connection, chat_id)
        if person is None and await chats.find(work.connection, -chat_id):
            raise Refusal(Cause.BAN_WITHOUT_MINUS, id=str(-chat_id))
        for table, seat in await persons.seats_of(work, chat_id):
            if seat in table.people_with_cards:
                await work.save(departures.expel(table, seat, work.play_time, work.rng))
        await persons.withdraw(work, chat_id)
    await access.ban(work.connection, chat_id)


@action
async def unban(work: Work, chat_id: int) -> None:
    chat_ids = await access.with_supergroups(work.connection, [chat_id])
    if not any([await access.unban(work.connection, each) for each in chat_ids]):
        raise Refusal(Cause.NOT_BANNED)


async def listed(service: Service) -> list[int]:
    async with service.database.read() as connection:
        return await access.banned(connection)
