"""Which worker sends: the only one on SQLite, the holder of a lock on PostgreSQL."""

import asyncio
import logging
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

    @property
    def sender(self) -> Sender | None:
        """The sender, if this worker is sending."""
        return self._sender if self._sender and self._sender.is_running else None

    def send_unsaved(self, chat_id: int, note: Note) -> bool:
        """Send a note without the store. False if this worker is not the one that sends."""
        if sender := self.sender:
            sender.send(chat_id, note)
        return sender is not None

    async def run(self) -> None:
        while True:
            sender = self._sender = self._new_sender()
            try:
                await (self._send_under_lock(sender) if self._database.is_shared else sender.run())
            except* StoreUnavailable as lost:
                log.debug("This worker cannot hold the sender's lock: %s", lost.exceptions[0])
            await asyncio.sleep(RETRY_SECONDS)

    async def _send_under_lock(self, sender: Sender) -> None:
        url = self._database.url
        async with (
            SenderLock.acquire(url, sender.table_changed, sender.letters_changed) as lock,
            asyncio.TaskGroup() as tasks,
        ):
            log.info("This worker sends")
            tasks.create_task(sender.run())
            await lock.hold()
