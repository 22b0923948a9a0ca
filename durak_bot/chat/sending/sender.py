"""The sender: it follows tables, tournaments and the outbox, and keeps the chats up to date."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from durak_bot.service.actions import Service
from durak_bot.service.feed import Change, Gap
from durak_bot.store import StoreUnavailable

from ..api import Api
from ..live_links import LiveLinks
from ..metrics import ChatMetrics
from ..orders import REPLY_WORD, StoredOrders
from .budgets import Rates, now
from .delivery_log import DeliveryLog
from .environment import Environment
from .follower import ALL
from .lanes import Lanes
from .replies import OutboxFollower
from .tables import TableFollower
from .tournaments import TournamentFollower
from .waiting_room import WaitingRoom

RETRY_SECONDS = 1.0


class Sender:
    """It runs once. A worker that loses the right to send starts afresh with a new one."""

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
        self.waiting_room = WaitingRoom(self.lanes)
        self._painter = ThreadPoolExecutor(1, "painter")
        env = Environment(
            api, service, self.lanes, self.waiting_room, self.log, self._painter, self.take, links
        )
        self._wake = asyncio.Event()
        self.replies = OutboxFollower(env, self._wake)
        self.tables = TableFollower(env, self._wake)
        self._tournaments = TournamentFollower(env, self._wake)
        self._followers = self.replies, self.tables, self._tournaments
        self._is_reading = True
        self.is_running = False

    async def run(self) -> None:
        service = self._service
        self.replies.began_at = service.clock()
        try:
            async with self._tasks:
                self.is_running = True
                self._tasks.create_task(self.log.run())
                self._tasks.create_task(self.waiting_room.run())
                self._tasks.create_task(self.tables.forget_quiet_tables())
                try:
                    with (
                        service.feed.followed_by(self._hear),
                        service.feed.tournaments.followed_by(self._tournaments.mark_stale),
                        service.notices.followed_by(self.tables.hear),
                        service.presence.followed_by(self.tables.show_series),
                    ):
                        await self._reload_for_ever()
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
        """Carry out orders that this worker has just committed."""
        for table_id, presentation in orders.presentations.items():
            self.tables.update(table_id, presentation=presentation)
        for row in orders.replies:
            self.replies.take(row)
        for tournament_id in orders.tournaments:
            self._tournaments.mark_stale(tournament_id)

    def hear_of_orders(self, payload: str) -> None:
        """Some worker has committed orders, and PostgreSQL has passed on its notification."""
        follower = self.replies if payload.startswith(REPLY_WORD) else self.tables
        follower.mark_stale(int(payload.removeprefix(REPLY_WORD)))

    def _hear(self, news: Change | Gap) -> None:
        if isinstance(news, Gap):
            for follower in self._followers:
                follower.mark_stale(ALL)
        elif news.table:
            self.tables.update(news.table_id, news.table)
        else:
            self.tables.hear_of_change(news.table_id, news.is_in_play)

    async def _reload_for_ever(self) -> None:
        while True:
            self._wake.clear()
            self._is_reading = True
            try:
                for follower in self._followers:
                    await follower.reload()
            except StoreUnavailable:
                await asyncio.sleep(RETRY_SECONDS)
            self._is_reading = False
            await self._wake.wait()
