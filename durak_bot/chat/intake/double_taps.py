"""Telling the second half of a double tap, which lands on whatever the first has drawn there.

It is judged from the inbox, so every worker knows the same. A tap that comes before the last one
was handled cannot be aimed at its result: taps that merely arrive together all count.
"""

import hashlib
from typing import NamedTuple

from durak_bot.service.clock import Clock
from durak_bot.store import Connection, inbox
from durak_bot.store.inbox import Marked
from durak_bot.table.requests import Play

from ..incoming import Incoming, Said, Tap
from ..registry import BUTTONS

# Telegram dates a message in whole seconds, and by its own clock.
_DATE_SLACK_SECONDS = 2.0
_CLOSES, _ERASES, _MOVES = "closes", "erases", "moves"
# As links in older messages, these may slide under the thumb that erased, and store its name again.
_SIGNING_UP = ("start", "durak")


class _Mark(NamedTuple):
    tapper: str
    message: str
    screen: str
    button: str
    effect: str  # one of the three above, or empty


class DoubleTaps:
    def __init__(self, seconds: float, key: str, clock: Clock) -> None:
        """With the key, a mark tells nothing of its tap to whoever reads the database."""
        self._seconds = seconds
        self._clock = clock
        self._key = hashlib.sha256(key.encode()).digest()

    def mark(self, update: Incoming) -> str | None:
        return ":".join(self._mark(update)) if self._seconds and isinstance(update, Tap) else None

    async def among(
        self, connection: Connection, updates: list[Incoming], now: float
    ) -> dict[int, bool]:
        """By update: whether to say that it was skipped. That would hide the first tap's answer."""
        suspects = [update for update in updates if _may_be_a_tap(update)]
        if not (self._seconds and suspects):
            return {}
        recent = await inbox.handled_marks(connection, now - self._seconds)
        last = {marked.mark.partition(":")[0]: marked for marked in recent}
        return {
            each.update_id: not self._may_hide_an_answer(each, _Mark(*before.mark.split(":")))
            for each in suspects
            if (before := last.get(self._tapper(each))) and self._follows(each, before)
        }

    def _may_hide_an_answer(self, tap: Incoming, before: _Mark) -> bool:
        """A move has no answer, and is what mostly puts another button under the thumb."""
        return isinstance(tap, Tap) and (
            before.effect != _MOVES or self._mark(tap).button == before.button
        )

    def _follows(self, tap: Incoming, last: Marked) -> bool:
        if last.update_id == tap.update_id:
            return False
        before = _Mark(*last.mark.split(":"))
        if not isinstance(tap, Tap):
            return before.effect == _ERASES
        mark = self._mark(tap)
        if mark.message != before.message:
            tapped_at = self._clock.to_wall(last.received_at)
            return (
                before.effect in (_CLOSES, _ERASES)
                or tap.drawn_at > tapped_at - _DATE_SLACK_SECONDS
            )
        return mark.screen != before.screen or mark.button == before.button

    def _mark(self, tap: Tap) -> _Mark:
        verb = tap.data.partition(":")[0]
        closes = _CLOSES if verb in BUTTONS and BUTTONS[verb].closes else ""
        return _Mark(
            tapper=self._tapper(tap),
            message=self._digest(str(tap.inline_id or tap.message_id)),
            screen=self._digest(tap.screen),
            button=self._digest(tap.data),
            effect={"forget": _ERASES, Play.verb: _MOVES}.get(verb, closes),
        )

    def _tapper(self, update: Incoming) -> str:
        return self._digest(f"{update.chat_id}/{update.sender_id}")

    def _digest(self, text: str) -> str:
        return hashlib.blake2b(text.encode(), key=self._key, digest_size=6).hexdigest()


def _may_be_a_tap(update: Incoming) -> bool:
    return isinstance(update, Tap) or (isinstance(update, Said) and update.command in _SIGNING_UP)
