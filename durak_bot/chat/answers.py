"""Answers to taps. They are free of the limits, and never hold up the next update."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from typing import Any

from telegram.error import TelegramError

from .api import Api
from .failures import with_retries

log = logging.getLogger(__name__)

ATTEMPTS = 4
TIMEOUT_SECONDS = 4.0
MOST_AT_ONCE = 500
TOAST_LENGTH = 200
# A toast is gone in a moment, so a longer text is shown as an alert.
ALERT_FROM_LENGTH = 70


class Answers:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._under_way: set[asyncio.Task[None]] = set()
        self._waiting: set[int] = set()

    def give(self, query_id: str, text: str | None = None, url: str | None = None) -> None:
        is_alert = len(text or "") >= ALERT_FROM_LENGTH
        self.start(partial(self._deliver, query_id, text, url, is_alert))

    def give_when_found(
        self, query_id: str, person_id: int, find: Callable[[], Awaitable[str | None]]
    ) -> None:
        """As an alert, which stays until it is read. A person waits for one at a time."""

        async def deliver() -> None:
            text = None
            if person_id not in self._waiting:
                self._waiting.add(person_id)
                try:
                    text = await find()
                finally:
                    self._waiting.remove(person_id)
            await self._deliver(query_id, text, None, is_alert=bool(text))

        self.start(deliver)

    @property
    def is_busy(self) -> bool:
        return bool(self._under_way)

    async def finish(self, seconds: float) -> None:
        if self._under_way:
            _, late = await asyncio.wait(self._under_way, timeout=seconds)
            for task in late:
                task.cancel()

    def start(self, deliver: Callable[[], Coroutine[Any, Any, None]]) -> None:
        if len(self._under_way) < MOST_AT_ONCE:
            task = asyncio.create_task(deliver())
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)

    async def _deliver(
        self, query_id: str, text: str | None, url: str | None, is_alert: bool
    ) -> None:
        answer = partial(
            self._api.call,
            "answerCallbackQuery",
            TIMEOUT_SECONDS,
            callback_query_id=query_id,
            text=text and _fit(text),
            url=url,
            show_alert=is_alert or None,
        )
        try:
            await with_retries(
                answer, ATTEMPTS, self._api.tuning.pause_after, longest_pause=TIMEOUT_SECONDS
            )
        except TelegramError as error:
            log.debug("A tap's answer failed: %s", error)


def _fit(text: str) -> str:
    units = text.encode("utf-16-le")
    if len(units) <= 2 * TOAST_LENGTH:
        return text
    return units[: 2 * (TOAST_LENGTH - 1)].decode("utf-16-le", errors="ignore") + "…"
