"""The pages that are open on each series, kept up with its tables."""

import asyncio
from contextlib import suppress

from durak_bot.service import queries, requests
from durak_bot.service.actions import Service
from durak_bot.service.feed import Change, Gap, Notice, Reaction, TurnShown
from durak_bot.store import StoreUnavailable
from durak_bot.table.clock import Shown
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import require_reach

from .causes import LiveCause
from .lobby import BotAddress
from .page import ONLOOKERS_AT_ONCE, Page, unhurried
from .telling import Telling

RETRY_SECONDS = 1.0
HEAD_START_SECONDS = 0.02


class Room:
    def __init__(self, service: Service, address: BotAddress) -> None:
        self._service, self._address = service, address
        self.pages: dict[Page, int] = {}  # with the id of each one's table
        self.entering = 0
        self._onlookers: set[Page] = set()  # at a game in which they have no seat
        self._telling: dict[int, Telling] = {}  # of the tables as they were last shown
        self._are_onlookers_behind = False
        self._catching_up: asyncio.Task[None] | None = None
        self._tables: dict[int, Table] = {}
        self._shown: dict[tuple[int, int], Shown] = {}

    def learn(self, table: Table) -> None:
        known = self._tables.get(table.id)
        if known is None or known.version < table.version:
            self._tables[table.id], self._telling = table, {}

    def learn_shown(self, table_id: int, key: int, shown: Shown) -> None:
        known = self._shown.get((table_id, key))
        if known is None or known.turn_id < shown.turn_id:
            self._shown[table_id, key] = shown

    def hear(self, notice: TurnShown | Reaction) -> None:
        if isinstance(notice, TurnShown):
            self.learn_shown(notice.table_id, notice.seat_key, Shown(notice.turn_id, notice.at))
        if (table := self._tables.get(notice.table_id)) is None or table.game is None:
            return
        seat = table.seat_by_key(notice.seat_key)
        if isinstance(notice, Reaction):
            reaction = {"type": "reaction", "seat": table.position(seat), "emoji": notice.emoji}
            for page in (page for page, table_id in self.pages.items() if table_id == table.id):
                if page.actor.person.reactions or page.seat == seat:
                    page.send(reaction)
        elif not self._service.presence.game_in_sight(table, seat):
            self.show()  # for the others, that clock was shown as running already

    def show(self) -> None:
        """The players at once. A crowd of onlookers follows, and may skip a move."""
        self._telling, is_crowd = {}, len(self._onlookers) > ONLOOKERS_AT_ONCE
        for page in self.pages.keys() - self._onlookers if is_crowd else list(self.pages):
            self.show_to(page, self._telling)
        if is_crowd:
            self._are_onlookers_behind = True
            if self._catching_up is None or self._catching_up.done():
                self._catching_up = asyncio.create_task(self._show_onlookers())
        if not self.entering and len(self._tables) > 2:
            kept = {*self.pages.values(), *sorted(self._tables)[-2:]}
            self._tables = {table_id: self._tables[table_id] for table_id in kept}
            self._shown = {key: shown for key, shown in self._shown.items() if key[0] in kept}

    def remove(self, page: Page) -> None:
        self.pages.pop(page, None)
        self._onlookers.discard(page)

    async def _show_onlookers(self) -> None:
        while self._are_onlookers_behind:
            await asyncio.sleep(HEAD_START_SECONDS)
            self._are_onlookers_behind = False
            async for page in unhurried(self._service, self._onlookers):
                if page in self.pages:
                    self.show_to(page, self._telling)

    def show_to(self, page: Page, telling: dict[int, Telling]) -> None:
        """A page goes on to each new game of its series that its person is in, or may watch."""
        person_id, newest = page.actor.person.id, self._tables[max(self._tables)]
        if newest.id > self.pages[page]:
            games = (t for t in self._tables.values() if t.game and t.id > self.pages[page])
            later = (game.id for game in games if page.is_watcher or game.seat_of(person_id))
            self.pages[page] = max(later, default=self.pages[page])
        table = self._tables[self.pages[page]]
        if table.venue is None and not page.is_watcher and table.seat_of(person_id) is None:
            self.remove(page)
            page.clear()
            page.send({"type": "unseated", "removed": person_id in table.barred})
            return
        is_onlooker = table.game is not None and table.seat_of(person_id) is None
        (self._onlookers.add if is_onlooker else self._onlookers.discard)(page)
        if table.id not in telling:
            rematch = newest if isinstance(newest, Lobby) else None
            telling[table.id] = Telling(self._service, table, rematch, self._shown, self._address)
        telling[table.id].tell(page)


class Rooms:
    def __init__(self, service: Service, address: BotAddress) -> None:
        self._service, self._address = service, address
        self._rooms: dict[int, Room] = {}  # by series
        self._to_read: set[tuple[int, int | None]] = set()  # a series, and one table or all
        self._wake = asyncio.Event()

    async def enter(self, page: Page, ticket_text: str) -> None:
        """Players are known by their seats. Others need a genuine link to a group's table."""
        service, person_id = self._service, page.actor.person.id
        if (ticket := service.tickets.read("watch", ticket_text)) is None:
            raise Refusal(LiveCause.BAD_LINK)
        try:
            table = await queries.table(service, ticket.table_id)
        except Refusal as refusal:
            raise (refusal if ticket.is_genuine else Refusal(LiveCause.BAD_LINK)) from None
        is_watcher = table.seat_of(person_id) is None
        if is_watcher and not ticket.is_genuine:
            raise Refusal(LiveCause.BAD_LINK)
        if is_watcher and table.venue is None and not (table.kind.can_be_watched and table.game):
            raise Refusal(Cause.NOT_YOUR_TABLE)
        await queries.require_welcome(service, person_id, table.venue)
        if is_watcher and table.venue and table.game is None:  # a lobby is for its group alone
            require_reach(table, await requests.with_membership(service, page.actor, table.venue))
        # It follows the feed from before the reading, so that no change falls between the two.
        room = self._rooms.setdefault(table.series, Room(service, self._address))
        room.entering += 1
        try:
            if table.id not in room.pages.values():  # or else the room is up to date
                await self._read_series(room, table.series, {table.id})
            if not page.has_ended.is_set():
                self.leave(page)
                page.is_watcher, room.pages[page] = is_watcher, table.id
                room.show_to(page, {})
        finally:
            room.entering -= 1
            self._close_if_empty(table.series)

    def leave(self, page: Page) -> None:
        if page.table and (room := self._rooms.get(page.table.series)):
            room.remove(page)
            self._close_if_empty(page.table.series)

    async def run(self) -> None:
        service = self._service
        with service.feed.followed_by(self._hear), service.notices.followed_by(self._hear_notice):
            while True:
                await self._wake.wait()
                self._wake.clear()
                while self._to_read:
                    wanted = self._to_read.pop()
                    try:
                        with suppress(Refusal):  # it cannot be read, and a move will say so
                            await self._catch_up(*wanted)
                    except StoreUnavailable:
                        self._to_read.add(wanted)
                        await asyncio.sleep(RETRY_SECONDS)

    def _hear(self, news: Change | Gap) -> None:
        if isinstance(news, Gap):
            self._to_read.update((series_id, None) for series_id in self._rooms)
            self._wake.set()
        elif (room := self._rooms.get(news.series_id)) and news.table:
            room.learn(news.table)
            room.show()
            self._close_if_empty(news.series_id)
        elif room:
            self._to_read.add((news.series_id, news.table_id))
            self._wake.set()

    def _hear_notice(self, notice: Notice) -> None:
        if isinstance(notice, TurnShown | Reaction) and notice.series_id in self._rooms:
            self._rooms[notice.series_id].hear(notice)

    async def _catch_up(self, series_id: int, table_id: int | None) -> None:
        if (room := self._rooms.get(series_id)) is None:
            return
        if table_id is None:
            await self._read_series(room, series_id, set(room.pages.values()))
        else:
            room.learn(await queries.table(self._service, table_id))
        room.show()
        self._close_if_empty(series_id)

    async def _read_series(self, room: Room, series_id: int, table_ids: set[int]) -> None:
        service = self._service
        tables = await queries.latest_in_series(service, series_id)
        for table_id in table_ids.difference(table.id for table in tables):
            tables.append(await queries.table(service, table_id))
        for table in tables:
            room.learn(table)
        for key, shown in (await queries.shown_turns(service, tables[0].id)).items():
            room.learn_shown(tables[0].id, key, shown)

    def _close_if_empty(self, series_id: int) -> None:
        room = self._rooms.get(series_id)
        if room and not (room.pages or room.entering):
            del self._rooms[series_id]
