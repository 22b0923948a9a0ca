"""What a failed call means."""

import random
from datetime import timedelta
from enum import Enum, auto

from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter


class Failure(Enum):
    FLOOD = auto()
    PASSING = auto()  # no reply, or a server's error: the call may have had its effect
    UNCHANGED = auto()
    MESSAGE_GONE = auto()
    NO_PHOTOS = auto()
    MUTED = auto()
    CHAT_GONE = auto()  # blocked, removed, deleted or never started
    UPGRADED = auto()
    TOPIC_GONE = auto()
    REJECTED = auto()  # any other 400: the same call would fail again


_BY_PHRASE = {
    "message is not modified": Failure.UNCHANGED,
    "message to edit not found": Failure.MESSAGE_GONE,
    "message to delete not found": Failure.MESSAGE_GONE,
    "message_id_invalid": Failure.MESSAGE_GONE,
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
