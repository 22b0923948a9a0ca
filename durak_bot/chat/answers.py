"""Answers to taps. They are free of the limits, and never hold up the next update."""

import asyncio
import logging
from functools import partial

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

    def give(self, query_id: str, text: str | None = None, url: str | None = None) -> None:
        if len(self._under_way) < MOST_AT_ONCE:
            task = asyncio.create_task(self._deliver(query_id, text and _fit(text), url))
            self._under_way.add(task)
            task.add_done_callback(self._under_way.discard)

    @property
    def is_busy(self) -> bool:
        return bool(self._under_way)

    async def finish(self, seconds: float) -> None:
        if self._under_way:
            _, late = await asyncio.wait(self._under_way, timeout=seconds)
            for task in late:
                task.cancel()

    async def _deliver(self, query_id: str, text: str | None, url: str | None) -> None:
        answer = partial(
            self._api.call,
            "answerCallbackQuery",
            TIMEOUT_SECONDS,
            callback_query_id=query_id,
            text=text,
            url=url,
            show_alert=len(text or "") >= ALERT_FROM_LENGTH or None,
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
