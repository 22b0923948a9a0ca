"""Which worker sends: the only one on SQLite, the holder of a lock on PostgreSQL."""

import asyncio
import logging
import time
from collections.abc import Callable

from durak_bot.store import Database, StoreUnavailable
from durak_bot.store.signals import SenderLock

from .letters import Note
from .sender import Sender

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


class SendingDuty:
    def __init__(self, database: Database, new_sender: Callable[[], Sender]) -> None:
        self._database = database
        self._new_sender = new_sender
        self._sender: Sender | None = None
        self._cut_off_at: float | None = None

    @property
    def sender(self) -> Sender | None:
        """The sender, if this worker is sending."""
        return self._sender if self._sender and self._sender.is_running else None

    def send_unsaved(self, chat_id: int, note: Note) -> bool:
        """Send a note without the store. False if this worker is not the one that sends."""
        if sender := self.sender:
            sender.send(chat_id, note)
        return sender is not None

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
            await asyncio.sleep(RETRY_SECONDS)

    async def _send_under_lock(self, sender: Sender) -> None:
        async with SenderLock.connect(self._database.url) as lock:
            self._cut_off_at = None
            await lock.acquire(sender.table_changed, sender.letters_changed)
            log.info("This worker sends")
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(sender.run())
                await lock.hold()
