"""Which worker sends: the only one on SQLite, the holder of a lock on PostgreSQL."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import TypeVar

from durak_bot.service.actions import Action, Service
from durak_bot.store import Connection, Database, StoreUnavailable
from durak_bot.store.signals import Channel, Listener
from durak_bot.table.refusals import Refusal

from ..orders import Orders, Reply, StoredOrders
from ..tuning import Tuning
from .sender import Sender

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class SenderElection:
    def __init__(
        self, database: Database, new_sender: Callable[[], Sender], tuning: Tuning
    ) -> None:
        self._database = database
        self._new_sender = new_sender
        self._tuning = tuning
        self._sender: Sender | None = None
        self._cut_off_at: float | None = None

    @property
    def sender(self) -> Sender | None:
        """The sender, if this worker is sending."""
        return self._sender if self._sender and self._sender.is_running else None

    def pass_on(self, orders: StoredOrders) -> None:
        """A sender on another worker has been told by the database."""
        if sender := self.sender:
            sender.take(orders)

    async def order_with(
        self, service: Service, action: Action[_T], give: Callable[[Orders, _T], None]
    ) -> None:
        """Perform an action that no update asked for, and store orders that follow from it."""
        stored = []

        async def store(connection: Connection, result: _T | Refusal) -> None:
            if not isinstance(result, Refusal):
                give(orders := Orders(), result)
                stored.append(await orders.store(connection, service))

        await service.perform(action, alongside=store)
        self.pass_on(stored[0])

    def send_unsaved(self, chat_id: int, reply: Reply) -> None:
        """Send a reply without the store, if this worker is the one that sends."""
        if sender := self.sender:
            sender.replies.send_unsaved(chat_id, reply)

    def is_stuck(self, seconds: float) -> bool:
        """Whether for this long nothing could be sent, or the lock could not be asked for."""
        if sender := self.sender:
            return sender.lanes.is_stuck(seconds)
        return self._cut_off_at is not None and time.monotonic() - self._cut_off_at > seconds

    async def run(self) -> None:
        while True:
            sender = self._sender = self._new_sender()
            try:
                await (self._send_under_lock(sender) if self._database.is_shared else sender.run())
            except* StoreUnavailable as lost:
                if self._cut_off_at is None:
                    self._cut_off_at = time.monotonic()
                    log.warning("This worker cannot send for now: %s", lost.exceptions[0])
            # A task group that has failed raises its failure in place of a cancellation.
            if (task := asyncio.current_task()) and task.cancelling():
                raise asyncio.CancelledError
            await asyncio.sleep(self._tuning.election_check / 2)

    async def _send_under_lock(self, sender: Sender) -> None:
        async with Listener.connect(self._database.url) as listener:
            self._cut_off_at = None
            await listener.take_sender_lock(self._tuning.election_check)
            await listener.listen(Channel.SENDER, sender.hear_of_orders)
            log.info("This worker sends")
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(sender.run())
                await listener.hold(self._tuning.election_check)
