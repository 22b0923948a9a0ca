"""What a failed call means."""

import asyncio
import math
import random
from collections.abc import Awaitable, Callable
from datetime import timedelta
from enum import Enum, auto

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError


class Failure(Enum):
    FLOOD = auto()
    PASSING = auto()  # no reply, or a server's error: the call may have had its effect
    UNCHANGED = auto()
    MESSAGE_GONE = auto()
    TOO_OLD = auto()  # to be deleted, after 48 hours
    NO_PHOTOS = auto()
    MUTED = auto()
    CHAT_GONE = auto()  # blocked, removed, deleted or never started
    UPGRADED = auto()
    TOPIC_GONE = auto()
    REJECTED = auto()  # any other 400: the same call would fail again


WORTH_RETRYING = (Failure.FLOOD, Failure.PASSING)
_BY_PHRASE = {
    "message is not modified": Failure.UNCHANGED,
    "message to edit not found": Failure.MESSAGE_GONE,
    "message to delete not found": Failure.MESSAGE_GONE,
    "message_id_invalid": Failure.MESSAGE_GONE,
    "message can't be deleted": Failure.TOO_OLD,
    "message can't be": Failure.MESSAGE_GONE,
    "in the message to edit": Failure.MESSAGE_GONE,
    "to send photos": Failure.NO_PHOTOS,
    "not enough rights": Failure.MUTED,
    "have no write access": Failure.MUTED,
    "topic_closed": Failure.MUTED,
    "chat not found": Failure.CHAT_GONE,
    "message thread not found": Failure.TOPIC_GONE,
}


def classify(error: Exception) -> Failure:
    if isinstance(error, RetryAfter):
        return Failure.FLOOD
    if isinstance(error, ChatMigrated):
        return Failure.UPGRADED
    if isinstance(error, Forbidden):
        return Failure.CHAT_GONE
    if isinstance(error, BadRequest):
        text = error.message.lower()
        return next(
            (kind for phrase, kind in _BY_PHRASE.items() if phrase in text), Failure.REJECTED
        )
    return Failure.PASSING


def pause_after(error: Exception, failures: int, longest: float = 8.0) -> float:
    """Seconds to wait after this many failures in a row."""
    if isinstance(error, RetryAfter):
        wait = error.retry_after
        return wait.total_seconds() if isinstance(wait, timedelta) else wait
    return min(0.1 * 2.0 ** min(failures, 16), longest) * random.uniform(0.75, 1)


async def with_retries(
    call: Callable[[], Awaitable[object]],
    attempts: int,
    pause: Callable[[Exception, int], float],
    longest_pause: float = math.inf,
) -> None:
    """Raises a refusal at once, and any other error after the last attempt."""
    for attempt in range(1, attempts + 1):
        try:
            await call()
            return
        except TelegramError as error:
            if attempt == attempts or classify(error) not in WORTH_RETRYING:
                raise
            await asyncio.sleep(min(pause(error, attempt), longest_pause))
