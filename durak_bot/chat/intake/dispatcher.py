"""From the inbox to the handlers: in order for each chat, and side by side otherwise."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any

from telegram.ext import Application, ContextTypes, TypeHandler

from durak_bot.chat.metrics import ChatMetrics
from durak_bot.service.actions import AlreadyDone, Service
from durak_bot.store import StoreUnavailable, inbox
from durak_bot.store.inbox import Arrival

from ..causes import ChatWhy
from .incoming import Incoming
from .parsing import UpdateParser
from .quick_refusals import QuickRefusals

log = logging.getLogger(__name__)

ATTEMPTS = 3
RETRY_SECONDS = 0.2
STORE_RETRY_SECONDS = 1.0
MOST_IN_MEMORY = 1000

App = Application[Any, Any, Any, Any, Any, Any]


class Dispatcher:
    def __init__(
        self,
        app: App,
        handler: Callable[[Incoming], Coroutine[Any, Any, None]],
        service: Service,
        parser: UpdateParser,
        refusals: QuickRefusals,
        metrics: ChatMetrics,
    ) -> None:
        self._app = app
        self._service = service
        self._parser = parser
        self._refusals = refusals
        self._metrics = metrics
        self._queues: dict[int, deque[Arrival]] = {}
        self._queued: set[int] = set()
        self._errors: dict[int, Exception] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._has_room = asyncio.Event()
        self._has_room.set()
        app.add_handler(TypeHandler(Incoming, lambda update, _context: handler(update)))
        app.add_error_handler(self._note_error)

    def submit(self, arrivals: Iterable[Arrival]) -> None:
        for arrival in arrivals:
            if arrival.update_id in self._queued:
                continue
            self._queued.add(arrival.update_id)
            if arrival.chat_id not in self._queues:
                self._queues[arrival.chat_id] = deque()
                task = asyncio.create_task(self._drain(arrival.chat_id))
                self._tasks.add(task)
                task.add_done_callback(self._tasks.discard)
            self._queues[arrival.chat_id].append(arrival)
        if len(self._queued) >= MOST_IN_MEMORY:
            self._has_room.clear()

    @property
    def is_busy(self) -> bool:
        return bool(self._queued)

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
            with suppress(StoreUnavailable):
                await self.recover(age)

    async def finish(self, seconds: float) -> None:
        """Handle what is in hand, for at most this long. The rest stays in the inbox."""
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    async def _drain(self, chat_id: int) -> None:
        queue = self._queues[chat_id]
        while queue:
            self._metrics.updates.labels(await self._handle(queue[0])).inc()
            self._queued.discard(queue.popleft().update_id)
            if len(self._queued) < MOST_IN_MEMORY:
                self._has_room.set()
        del self._queues[chat_id]

    async def _handle(self, arrival: Arrival) -> str:
        failures = 0
        while True:
            try:
                await self._process(arrival)
                return "handled"
            except AlreadyDone:
                return "repeated"
            except StoreUnavailable as error:
                failures += 1
                if failures == ATTEMPTS:
                    log.error("update=%d waits for the database: %s", arrival.update_id, error)
                    if self._refuse(arrival, ChatWhy.TRY_AGAIN):
                        break
            except Exception:
                failures += 1
                if failures >= ATTEMPTS:
                    log.exception("update=%d is set aside", arrival.update_id)
                    self._refuse(arrival, ChatWhy.FAULT)
                    break
            await asyncio.sleep(RETRY_SECONDS if failures < ATTEMPTS else STORE_RETRY_SECONDS)
        await self._set_aside(arrival)
        return "set_aside"

    async def _process(self, arrival: Arrival) -> None:
        if (update := self._parser.read_stored(arrival.payload)) is None:
            await self._set_aside(arrival)
            return
        await self._app.process_update(update)
        if error := self._errors.pop(arrival.update_id, None):
            raise error

    async def _note_error(self, update: object, context: ContextTypes.DEFAULT_TYPE) -> None:
        """The library hands a handler's exception here, and does not raise it."""
        if isinstance(update, Incoming) and context.error:
            self._errors[update.update_id] = context.error

    def _refuse(self, arrival: Arrival, why: ChatWhy) -> bool:
        with suppress(ValueError):
            update = self._parser.read_stored(arrival.payload)
            return update is not None and self._refusals.make(update, why)
        return False

    async def _set_aside(self, arrival: Arrival) -> None:
        while True:
            with suppress(StoreUnavailable):
                async with self._service.database.write() as connection:
                    await inbox.claim(
                        connection, arrival.update_id, arrival.received_at, inbox.SET_ASIDE
                    )
                return
            await asyncio.sleep(STORE_RETRY_SECONDS)
