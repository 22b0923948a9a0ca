"""From the inbox to the handlers: in order for each chat, and side by side otherwise."""

import asyncio
import json
import logging
import math
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from telegram import Update
from telegram.ext import Application, ContextTypes

from durak_bot.chat.metrics import ChatMetrics
from durak_bot.service.work import AlreadyHandled, Service
from durak_bot.store import StoreUnavailable, inbox
from durak_bot.store.inbox import Arrival

from .apologies import Apologies

log = logging.getLogger(__name__)

ATTEMPTS = 3
RETRY_SECONDS = 0.2
STORE_RETRY_SECONDS = 1.0
MOST_IN_MEMORY = 1000
# After this long an update is taken to have been left by a worker that died.
ORPHAN_SECONDS = 2.0

App = Application[Any, Any, Any, Any, Any, Any]


class Dispatcher:
    def __init__(
        self, app: App, service: Service, apologies: Apologies, metrics: ChatMetrics
    ) -> None:
        self._app = app
        self._service = service
        self._apologies = apologies
        self._metrics = metrics
        self._queues: dict[int, deque[Arrival]] = {}
        self._queued: set[int] = set()
        self._errors: dict[int, Exception] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._has_room = asyncio.Event()
        self._has_room.set()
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

    async def adopt_orphans(self) -> None:
        while True:
            await asyncio.sleep(ORPHAN_SECONDS)
            with suppress(StoreUnavailable):
                await self.recover(ORPHAN_SECONDS)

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
            except AlreadyHandled:
                return "repeated"
            except StoreUnavailable as error:
                failures += 1
                if failures == ATTEMPTS:
                    log.error("update=%d waits for the database: %s", arrival.update_id, error)
                    if self._apologise(arrival, "try-again"):
                        break
            except Exception:
                failures += 1
                if failures >= ATTEMPTS:
                    log.exception("update=%d is set aside", arrival.update_id)
                    self._apologise(arrival, "fault")
                    break
            await asyncio.sleep(RETRY_SECONDS if failures < ATTEMPTS else STORE_RETRY_SECONDS)
        await self._set_aside(arrival)
        return "set_aside"

    async def _process(self, arrival: Arrival) -> None:
        await self._app.process_update(Update.de_json(json.loads(arrival.payload), self._app.bot))
        if error := self._errors.pop(arrival.update_id, None):
            raise error

    async def _note_error(self, update: object, context: ContextTypes.DEFAULT_TYPE) -> None:
        """The library hands a handler's exception here, and does not raise it."""
        if isinstance(update, Update) and context.error:
            self._errors[update.update_id] = context.error

    def _apologise(self, arrival: Arrival, code: str) -> bool:
        with suppress(ValueError):
            return self._apologies.make(json.loads(arrival.payload), code)
        return False

    async def _set_aside(self, arrival: Arrival) -> None:
        while True:
            with suppress(StoreUnavailable):
                async with self._service.database.write() as connection:
                    await inbox.claim(connection, arrival.update_id, inbox.SET_ASIDE)
                return
            await asyncio.sleep(STORE_RETRY_SECONDS)
