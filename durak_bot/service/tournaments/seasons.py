"""A group's seasons, and a person's medals and titles. All is summed from final standings."""

from durak_bot import local_time
from durak_bot.store import Connection, chats, seasons
from durak_bot.store.chats import Chat
from durak_bot.tournament.seasons import Honours, Season, titles_of
from durak_bot.tournament.standings import MEDALS

from ..actions import Service


async def season(service: Service, group_id: int, month: int | None = None) -> Season:
    """The present one, unless a month is named."""
    async with service.database.read() as connection:
        chat = await chats.find(connection, group_id) or Chat(group_id)
        return await _read(connection, chat, month, service.clock.now().wall)


async def honours(service: Service, person_id: int, only_group: int | None = None) -> Honours:
    titles = []
    async with service.database.read() as connection:
        played = [
            p for p in await seasons.places(connection, person_id) if only_group in (None, p[0])
        ]
        for month, group_id in sorted({(month, group) for group, month, _ in played}, reverse=True):
            chat = await chats.find(connection, group_id) or Chat(group_id)
            found = await _read(connection, chat, month, service.clock.now().wall)
            titles += titles_of(found, person_id, chat.title)
    places = [place for *_, place in played]
    return Honours(tuple(map(places.count, range(1, MEDALS + 1))), tuple(titles))


async def _read(connection: Connection, chat: Chat, month: int | None, now: float) -> Season:
    zone = chat.zone or local_time.UTC
    present = local_time.month_of(zone, now)
    month = present if month is None else month
    months = {*await seasons.months(connection, chat.id), present}
    return Season(
        month,
        zone,
        tuple(await seasons.totals(connection, chat.id, month)),
        tuple(await seasons.evenings(connection, chat.id, month)),
        is_over=month < present and not await seasons.is_being_played(connection, chat.id, month),
        earlier=max((other for other in months if other < month), default=None),
        later=min((other for other in months if other > month), default=None),
    )
