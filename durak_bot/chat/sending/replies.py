"""The outbox: replies to commands and changes to dialogs, each of which is sent once."""

import asyncio
import logging
import math
from collections.abc import Callable, Collection
from functools import partial

from cachetools import FIFOCache
from telegram.error import ChatMigrated, TelegramError

from durak_bot.service import agenda
from durak_bot.store import outbox, panels
from durak_bot.store.outbox import OutboxRow
from durak_bot.table.phases import Playing

from ..content import Content
from ..failures import Failure
from ..orders import Orders, Reply
from .budgets import Priority
from .environment import Environment
from .follower import Follower
from .lanes import Delivery
from .message import Deletion, SyncedMessage

log = logging.getLogger(__name__)

WAITING_PER_CHAT = 20
WAITING_IN_ALL = 30_000
DONE_REMEMBERED = 4096
CALL_USEFUL_SECONDS = 600.0
_PRIORITIES = {"menu": Priority.MENU, "call": Priority.CALL}


class ReplyMessage(SyncedMessage):
    is_replaceable = False

    def __init__(
        self, env: Environment, chat_id: int, reply: Reply, created_at: float, is_late: bool
    ) -> None:
        is_edit, is_call = reply.action == "edit", reply.action == "call"
        super().__init__(env, chat_id, reply.topic_id, reply.message_id if is_edit else None)
        self.priority = _PRIORITIES.get(reply.action, Priority.REPLY)
        self._useful_until = created_at + CALL_USEFUL_SECONDS if is_call else math.inf
        self._reply, self._is_late = reply, is_late

    def __str__(self) -> str:
        return f"A reply ({self._reply.action})"

    def render(self) -> Content:
        reply = self._reply
        return Content(reply.text, reply.keyboard, reply.scene, caption=reply.text)

    def has_call(self) -> bool:
        return not self.is_finished and self.env.service.clock() <= self._useful_until

    async def call(self) -> None:
        reply = self._reply
        is_late, self._is_late = self._is_late, True
        if reply.action == "edit" and reply.panel:
            await self._edit_panel(reply.panel)
            return
        if reply.action == "menu":
            await self.env.api.set_menu(self.chat_id, reply.commands)
        else:
            silent = self.chat_id < 0
            await self.sync(silent=silent, document=reply.document, reply_to=reply.message_id)
        self.is_finished = True
        if reply.panel:
            (orders := Orders()).replace_panel(self.chat_id, reply.panel, self.message_id)
            await self.env.order(orders)
        if is_late and reply.action == "send" and self.chat_id > 0:
            # It may have landed below a hand that came meanwhile, and pushed it out of sight.
            await self._repost_hands()

    async def failed(self, failure: Failure, error: TelegramError) -> None:
        await self.env.report(failure, error, self.chat_id)
        if isinstance(error, ChatMigrated) and self._reply.action == "send":
            orders = Orders()
            orders.reply(error.new_chat_id, Reply("send", self._reply.text, self._reply.keyboard))
            await self.env.order(orders)
        self.is_finished = True

    async def _edit_panel(self, name: str) -> None:
        """Looked up only now: when the edit was ordered, the panel may have been on its way."""
        async with self.env.service.database.read() as connection:
            self.message_id = await panels.find(connection, self.chat_id, name)
        if self.message_id is not None:
            await self.sync(silent=True)
        self.is_finished = True

    async def _repost_hands(self) -> None:
        orders = Orders()
        for table in (await agenda.of(self.env.service, self.chat_id)).tables:
            seat = table.seat_of(self.chat_id)
            # Without a group, the lobby is in the player's chat too.
            if seat in table.people_with_cards and (isinstance(table, Playing) or not table.venue):
                orders.repost(table, seat)
        await self.env.order(orders)


class OutboxFollower(Follower):
    def __init__(self, env: Environment, wake: asyncio.Event) -> None:
        super().__init__(env, wake)
        self.began_at = 0.0  # when this sender did; older rows are late
        self._queued: dict[Delivery, Reply] = {}
        self._taken: set[int] = set()
        # A row can be read from the store and sent before its own handler has passed it on.
        self._done_lately: FIFOCache[int, None] = FIFOCache(DONE_REMEMBERED)

    async def load_all(self) -> None:
        await self._load(None)

    async def load(self, subject_id: int) -> None:
        if self._is_new(subject_id):
            await self._load({subject_id, *self.stale} - self._taken)  # one query for them all

    def take(self, row: OutboxRow) -> None:
        if not self._is_new(row.id):
            return
        self._taken.add(row.id)
        waiting_room = self.env.waiting_room
        if not waiting_room.must_wait(row.chat_id):
            self._send_stored(row, is_late=row.created_at < self.began_at)
        elif len(waiting_room) < WAITING_IN_ALL:
            waiting_room.add(("reply", row.id), partial(self._send_stored, row, is_late=True))
        else:
            self._done(row.id)

    def send_unsaved(self, chat_id: int, reply: Reply) -> None:
        """Send a reply that is not in the outbox. It is dropped if it would have to wait."""
        if not self.env.waiting_room.must_wait(chat_id):
            self._queue(chat_id, reply, self.env.service.clock(), False, lambda: None)

    async def _load(self, ids: Collection[int] | None) -> None:
        async with self.env.log.lock, self.env.service.database.read() as connection:
            for row in await outbox.waiting(connection, ids):
                self.take(row)

    def _is_new(self, row_id: int) -> bool:
        is_done = row_id in self._done_lately or self.env.log.holds_reply(row_id)
        return not is_done and row_id not in self._taken

    def _send_stored(self, row: OutboxRow, is_late: bool) -> None:
        try:
            reply = Reply.decode(row.payload)
        except ValueError:
            log.error("A reply in the outbox cannot be read, and is dropped")
            self._done(row.id)
        else:
            self._queue(row.chat_id, reply, row.created_at, is_late, partial(self._done, row.id))

    def _queue(
        self,
        chat_id: int,
        reply: Reply,
        created_at: float,
        is_late: bool,
        on_done: Callable[[], None],
    ) -> None:
        """Of two equal messages the first is sent, and of two changes to one message the last."""

        def left_lane() -> None:
            del self._queued[delivery]
            on_done()

        if reply.action == "delete" and reply.message_id is not None:
            delivery: Delivery = Deletion(self.env.api, chat_id, reply.message_id)
        else:
            delivery = ReplyMessage(self.env, chat_id, reply, created_at, is_late)
        waiting = [other for other in self.env.lanes.deliveries(chat_id) if other in self._queued]
        for other in waiting:
            if reply.outdates(self._queued[other]):
                (delivery if reply.action in ("send", "call") else other).give_up()
        if delivery.is_finished or len(waiting) >= WAITING_PER_CHAT:
            on_done()
        else:
            delivery.is_reply, self._queued[delivery] = True, reply
            self.env.lanes.add(chat_id, delivery, left_lane)

    def _done(self, row_id: int) -> None:
        self._taken.discard(row_id)
        self._done_lately[row_id] = None
        self.env.log.reply_done(row_id)
