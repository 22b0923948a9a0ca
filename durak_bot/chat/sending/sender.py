"""The sender: it follows tables, tournaments and the outbox, and brings the chats into line."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from durak_bot.service.actions import Service
from durak_bot.service.feed import Change, Gap, Notice, Reaction, TurnShown
from durak_bot.store import StoreUnavailable, documents, presentations, screens, tables, turns
from durak_bot.store.documents import UnreadableTable
from durak_bot.table.phases import Table

from ..api import Api
from ..live_links import LiveLinks
from ..metrics import ChatMetrics
from ..orders import REPLY_WORD, StoredOrders
from ..presentation import Presentation
from .budgets import Rates, now
from .bulletin_desk import BulletinDesk
from .context import SendContext
from .delivery_log import DeliveryLog
from .display import Display
from .lanes import Lanes
from .live_side import LiveSide
from .reply_desk import ReplyDesk
from .waiting_room import WaitingRoom

log = logging.getLogger(__name__)

FORGET_AFTER_SECONDS = 600.0
RETRY_SECONDS = 1.0


class Sender:
    """One term of sending. A worker that loses the right to send starts afresh with a new one."""

    def __init__(
        self,
        api: Api,
        service: Service,
        rates: Rates,
        metrics: ChatMetrics,
        links: LiveLinks | None,
    ) -> None:
        self._service = service
        self._tasks = asyncio.TaskGroup()
        self.lanes = Lanes(
            rates, api.tuning, metrics, self._tasks, lambda: service.database.is_writing
        )
        self.log = DeliveryLog(service)
        self._painter = ThreadPoolExecutor(1, "painter")
        self._context = SendContext(
            api, service, self.lanes, self.log, self._painter, self.take, links
        )
        self._displays: dict[int, Display] = {}
        self._let_in: set[int] = set()  # lobbies that have waited their turn
        self.waiting_room = WaitingRoom(self.lanes, self._let_in)
        self.replies = ReplyDesk(self._context, self.waiting_room)
        self._to_read: set[int] = set()
        self._taken_over: set[int] = set()  # not yet read in this term
        self._is_new_term = True
        self._must_read_all = self._is_reading = True
        self._wake = asyncio.Event()
        self._bulletins = BulletinDesk(self._context, self._wake.set)
        self.is_running = False

    async def run(self) -> None:
        self.replies.began_at = self._service.clock()
        try:
            async with self._tasks:
                self.is_running = True
                self._tasks.create_task(self.log.run())
                self._tasks.create_task(self.waiting_room.run())
                try:
                    with (
                        self._service.feed.followed_by(self._hear),
                        self._service.feed.tournaments.followed_by(self._bulletins.read_later),
                        self._service.notices.followed_by(self._hear_notice),
                        self._service.presence.followed_by(self._show_series),
                    ):
                        await self._read_for_ever()
                finally:
                    self.is_running = False
        finally:
            self._painter.shutdown(wait=False, cancel_futures=True)
            with suppress(StoreUnavailable):
                await self.log.flush()

    @property
    def is_busy(self) -> bool:
        """Whether anything is being sent, or could be without waiting for a limit."""
        is_behind = self._is_reading or self._wake.is_set() or bool(self.waiting_room)
        return is_behind or self.lanes.is_busy()

    def unsent(self) -> int:
        return self.lanes.unsent() + len(self.waiting_room)

    async def finish(self, seconds: float) -> None:
        """Wait until all that may be sent now has been, for at most this long."""
        until = now() + seconds
        while self.is_busy and now() < until:
            await asyncio.sleep(0.02)

    def take(self, orders: StoredOrders) -> None:
        """Orders that this worker has just committed."""
        for table_id, presentation in orders.presentations.items():
            self._learn(table_id, presentation=presentation)
        for row in orders.replies:
            self.replies.take(row)
        for tournament_id in orders.tournaments:
            self._bulletins.read_later(tournament_id)

    def hear_of_orders(self, word: str) -> None:
        """Some worker has committed orders."""
        if word.startswith(REPLY_WORD):
            self.replies.read_later(int(word.removeprefix(REPLY_WORD)))
            self._wake.set()
        else:
            self._read_soon(int(word))

    def _hear(self, news: Change | Gap) -> None:
        if isinstance(news, Gap):
            self._must_read_all = True
            self.replies.read_later()
            self._bulletins.read_later()
            self._wake.set()
        elif news.table:
            self._learn(news.table_id, news.table)
        else:
            self._read_soon(news.table_id)

    def _hear_notice(self, notice: Notice) -> None:
        if isinstance(notice, TurnShown | Reaction) and notice.table_id in self._displays:
            self._displays[notice.table_id].live.hear(notice)

    def _show_series(self, series_id: int) -> None:
        for display in [d for d in self._displays.values() if d.table.series == series_id]:
            self._show(display)

    def _learn(
        self, table_id: int, table: Table | None = None, presentation: Presentation | None = None
    ) -> None:
        if (display := self._displays.get(table_id)) is None:
            self._read_soon(table_id)
        elif display.learn(table, presentation):
            self._show(display)

    def _read_soon(self, table_id: int) -> None:
        self._to_read.add(table_id)
        self._wake.set()

    def _show(self, display: Display, after_takeover: bool = False) -> None:
        try:
            display.show(after_takeover)
        except Exception:
            # It would stop the sender for every table, and again after each restart.
            log.exception("table=%d cannot be shown", display.table.id)

    def _on_idle(self, table_id: int) -> None:
        table = self._displays[table_id].table
        if not table.is_open:
            self.log.table_settled(table_id, table.version)
            del self._displays[table_id]

    async def _read_for_ever(self) -> None:
        tidied_at = now()
        while True:
            self._wake.clear()
            self._is_reading = True
            try:
                await self._read()
            except StoreUnavailable:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            self._is_reading = False
            if now() - tidied_at > FORGET_AFTER_SECONDS:
                self._forget_quiet_tables(tidied_at)
                tidied_at = now()
            with suppress(TimeoutError):
                async with asyncio.timeout(FORGET_AFTER_SECONDS):
                    await self._wake.wait()

    async def _read(self) -> None:
        if self._must_read_all:
            await self._list_unsettled()
        await self.replies.read()
        while self._to_read:
            table_id = self._to_read.pop()
            try:
                await self._read_table(table_id, after_takeover=table_id in self._taken_over)
            except StoreUnavailable:
                self._to_read.add(table_id)
                raise
            self._taken_over.discard(table_id)
            self._let_in.discard(table_id)
        await self._bulletins.read()

    async def _list_unsettled(self) -> None:
        self._must_read_all = False
        try:
            async with self._service.database.read() as connection:
                unsettled = set(await tables.unsettled(connection))
        except StoreUnavailable:
            self._must_read_all = True
            raise
        self._to_read |= unsettled
        if self._is_new_term:
            self._taken_over, self._is_new_term = unsettled, False

    async def _read_table(self, table_id: int, after_takeover: bool) -> None:
        known = self._displays.get(table_id)
        if known is None:
            await self.log.flush(table_id)
        async with self._service.database.read() as connection:
            rows = {} if known else await screens.of_table(connection, table_id)
            is_new_to_live = self._context.links and not known
            shown = await turns.of_table(connection, table_id) if is_new_to_live else {}
            row = await tables.find(connection, table_id)
            # After the table, so that no part of an action is seen without the rest.
            state = await presentations.find(connection, table_id)
        if row is None or row.settled:
            return
        try:
            table = documents.decode(row)
            presentation = Presentation.model_validate_json(state or "{}")
        except UnreadableTable:
            with suppress(UnreadableTable):
                await self._service.perform(lambda work: work.table(table_id))  # sets it aside
            return
        except ValueError:
            log.error("table=%d cannot be shown: its presentation is damaged", table_id)
            return
        if known is None and self._must_wait(table):
            self.waiting_room.add(table_id, partial(self._let_lobby_in, table_id))
        elif known is None:
            live = LiveSide(self._context, shown)
            display = Display(self._context, table, presentation, rows, live, self._on_idle)
            self._displays[table_id] = display
            self._show(display, after_takeover)
        else:
            self._learn(table_id, table, presentation)

    def _must_wait(self, table: Table) -> bool:
        if table.id in self._let_in:
            return False
        chat_id = table.venue.group_id if table.venue else next(iter(table.involvements()), 0)
        return table.game is None and self.waiting_room.must_wait(chat_id)

    def _let_lobby_in(self, table_id: int) -> None:
        self._let_in.add(table_id)
        self._read_soon(table_id)

    def _forget_quiet_tables(self, quiet_since: float) -> None:
        for table_id, display in list(self._displays.items()):
            if display.is_idle and display.changed_at < quiet_since:
                del self._displays[table_id]
