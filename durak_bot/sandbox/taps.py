"""Callback queries and their answers."""

import itertools
from collections import OrderedDict
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

from .errors import Json, bad_request
from .waiting import PATIENCE, Clock, Signal


@dataclass(frozen=True)
class Answer:
    text: str = ""
    url: str | None = None
    show_alert: bool = False


class Tap:
    """A pressed button. Await it for the bot's answer."""

    def __init__(self, query_id: str, data: str | None, at: float) -> None:
        self.id = query_id
        self.data = data
        self.at = at
        self.answer: Answer | None = None
        self.answered_at: float | None = None
        self.update: Json | None = None
        self.expired = False
        self._settled = Signal()

    def __await__(self) -> Generator[Any, None, Answer]:
        return self.wait().__await__()

    def __repr__(self) -> str:
        return f"<Tap {self.data!r}: {self.answer}>"

    async def wait(self, timeout: float | None = PATIENCE) -> Answer:
        try:
            return await self._settled.until(lambda: self.answer, timeout)
        except TimeoutError:
            raise TimeoutError(f"no answer to the tap on {self.data!r} in {timeout} s") from None

    def expire(self) -> None:
        """From now on the bot's answer is too late."""
        self.expired = True

    def settle(self, answer: Answer, at: float) -> None:
        self.answer, self.answered_at = answer, at
        self._settled.fire()


class Taps:
    """The taps that may still be answered."""

    def __init__(self, clock: Clock, changed: Signal, answer_seconds: float) -> None:
        self._clock = clock
        self._changed = changed
        self._answer_seconds = answer_seconds
        self._open: OrderedDict[str, Tap] = OrderedDict()
        self._ids = itertools.count(4_000_000_000_000_000_001)

    def open(self, data: str) -> Tap:
        self._forget_old()
        tap = Tap(str(next(self._ids)), data, self._clock.now())
        self._open[tap.id] = tap
        return tap

    def answer(self, query_id: str, answer: Answer) -> None:
        self._forget_old()
        tap = self._open.pop(query_id, None)
        if tap is None or tap.expired:
            raise bad_request(
                "query is too old and response timeout expired or query ID is invalid"
            )
        tap.settle(answer, self._clock.now())
        self._changed.fire()

    def _forget_old(self) -> None:
        oldest_allowed = self._clock.now() - self._answer_seconds
        while self._open and next(iter(self._open.values())).at < oldest_allowed:
            self._open.popitem(last=False)[1].expire()
