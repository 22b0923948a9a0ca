"""From the inbox to the handlers: in order for each chat, and side by side otherwise."""

import asyncio
import logging
import math
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any

from durak_bot.chat.metrics import ChatMetrics
from durak_bot.service.actions import AlreadyDone, Service
from durak_bot.store import CommitUnknown, StoreUnavailable, inbox
from durak_bot.store.inbox import Arrival

from ..causes import ChatCause
from ..incoming import Incoming
from ..tuning import Tuning
from .parsing import UpdateParser
from .queues import ChatQueues
from .quick_refusals import QuickRefusals

log = logging.getLogger(__name__)

ATTEMPTS = 3
RETRY_SECONDS = 0.2
STORE_RETRY_SECONDS = 1.0
MOST_IN_MEMORY = 50_000
BUSY_FROM = 100


class Dispatcher:
    def __init__(
        self,
        handler: Callable[[Incoming], Coroutine[Any, Any, None]],
        service: Service,
        parser: UpdateParser,
        refusals: QuickRefusals,
        metrics: ChatMetrics,
        tuning: Tuning,
    ) -> None:
        self._handler = handler
        self._service = service
        self._parser = parser
        self._refusals = refusals
        self._metrics = metrics
        self._tuning = tuning
        self._queues = ChatQueues(self._start)
        self._tasks: set[asyncio.Task[None]] = set()
        self._has_room = asyncio.Event()
        self._has_room.set()

    def submit(self, arrivals: Iterable[Arrival]) -> None:
        for arrival in arrivals:
            self._queues.add(arrival, self._read(arrival))
        if len(self._queues) >= MOST_IN_MEMORY:
            self._has_room.clear()

    @property
    def is_busy(self) -> bool:
        return bool(self._queues)

    @property
    def waiting(self) -> int:
        return len(self._queues)

    async def room(self) -> None:
        """Wait until more may be taken in. Until then Telegram keeps them."""
        await self._has_room.wait()

    async def recover(self, older_than: float = 0.0) -> None:
        """Queue what was fetched and never handled."""
        until = self._service.clock() - older_than if older_than else math.inf
        async with self._service.database.read() as connection:
            self.submit(await inbox.pending(connection, until))

    async def adopt_orphans(self, age: float) -> None:
        """Keep taking up what other workers have stored and, for this long, not handled."""
        while True:
            await asyncio.sleep(age)
            # Under a flood, it would find little but its own backlog.
            if len(self._queues) < BUSY_FROM:
                with suppress(StoreUnavailable):
                    await self.recover(age)

    async def finish(self, seconds: float) -> None:
        """Handle what is in hand, for at most this long. The rest stays in the inbox."""
        self._queues.close()
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _start(self, chat_id: int) -> None:
        task = asyncio.create_task(self._drain(chat_id))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _drain(self, chat_id: int) -> None:
        while arrival := self._queues.first(chat_id):
            self._metrics.updates.labels(await self._handle(arrival)).inc()
            self._queues.done(chat_id)
            if len(self._queues) < MOST_IN_MEMORY:
                self._has_room.set()

    async def _handle(self, arrival: Arrival) -> str:
        """Its sender is told one thing, which what follows cannot make untrue."""
        update, faults, is_owed_word = self._read(arrival), 0, False
        loop = asyncio.get_running_loop()
        patient_until = loop.time() + self._tuning.store_patience
        while update and faults < ATTEMPTS:
            try:
                await self._handler(update)
                return "handled"
            except AlreadyDone:
                # By an attempt of ours, perhaps, whose commit was never confirmed.
                if is_owed_word:
                    self._refusals.make(update, ChatCause.UNSURE)
                return "repeated"
            except StoreUnavailable as error:
                is_owed_word |= isinstance(error, CommitUnknown)
                if loop.time() >= patient_until:
                    log.error("update=%d waits for the database: %s", update.update_id, error)
                    if self._refusals.can_tell(update):
                        return await self._refuse(arrival, update, ChatCause.TRY_AGAIN)
                    patient_until = math.inf
            except Exception:
                faults += 1
                if faults == ATTEMPTS:
                    log.exception("update=%d is set aside", update.update_id)
            await asyncio.sleep(RETRY_SECONDS)
        return await self._refuse(arrival, update, ChatCause.FAULT)

    def _read(self, arrival: Arrival) -> Incoming | None:
        try:
            return self._parser.read_stored(arrival.payload)
        except (ValueError, TypeError, LookupError, AttributeError):
            log.error("update=%d cannot be read", arrival.update_id)
            return None

    async def _refuse(self, arrival: Arrival, update: Incoming | None, why: ChatCause) -> str:
        """Until it is closed in the inbox, a restart or another worker may yet handle it."""
        while True:
            is_closed = None
            with suppress(StoreUnavailable):
                is_closed = await self._close(arrival)
            if update:
                self._refusals.make(update, why if is_closed else ChatCause.UNSURE)
                update = None
            if is_closed is not None:
                return "set_aside"
            await asyncio.sleep(STORE_RETRY_SECONDS)

    async def _close(self, arrival: Arrival) -> bool:
        """False if it was handled after all."""
        async with self._service.database.write() as connection:
            return await inbox.claim(
                connection, arrival.update_id, arrival.received_at, inbox.SET_ASIDE
            )
