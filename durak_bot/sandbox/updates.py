"""Updates that wait for the bot, and long polling."""

import asyncio
import contextlib
import itertools
import json
import random
from collections import OrderedDict, deque
from collections.abc import Callable
from dataclasses import dataclass

from .errors import Json, conflict
from .waiting import Clock, Signal

MESSAGE_SECONDS = 24 * 3600
CALLBACK_SECONDS = 150
RECENT = 1000
# Ids this far apart belong to different runs of numbering, and an offset from one run says
# nothing of another. That is how a bot's old offset survives a jump.
RUN = 1_000_000


@dataclass(eq=False, slots=True)
class Pending:
    id: int
    update: Json
    lane: int  # A webhook keeps order within a lane only.
    expires_at: float
    owed: bool = False  # A redelivery: it must go out once, whatever the offset says.


class UpdateQueue:
    def __init__(self, clock: Clock, rng: random.Random, *, keep_log: bool) -> None:
        self.allowed: list[str] = []
        self.next_size = 0
        self.log: list[Json] = []
        self.on_push: Callable[[Pending], None] | None = None
        self._clock = clock
        self._rng = rng
        self._keep_log = keep_log
        self._pending: OrderedDict[Pending, None] = OrderedDict()
        self._recent: deque[Pending] = deque(maxlen=RECENT)
        self._next_id = rng.randrange(800 * RUN, 1000 * RUN)
        self._stirred = Signal()
        self._poll: _Poll | None = None

    def push(self, kind: str, body: Json, lane: int) -> Json | None:
        """Queue an update, if the bot wants its kind. It must ask for `chat_member` by name."""
        if kind not in self.allowed and (self.allowed or kind == "chat_member"):
            return None
        update = {"update_id": self._next_id, kind: body}
        if size := self.next_size:
            update["padding"], self.next_size = "", 0
            update["padding"] = "x" * (size - len(json.dumps(update)))
        lifetime = CALLBACK_SECONDS if kind == "callback_query" else MESSAGE_SECONDS
        entry = Pending(self._next_id, update, lane, self._clock.now() + lifetime)
        self._next_id += 1
        self._recent.append(entry)
        if self._keep_log:
            self.log.append(update)
        self._add(entry)
        return update

    def redeliver(self, update: Json | None) -> None:
        for entry in reversed(self._recent):
            if update is None or entry.id == update["update_id"]:
                self._add(Pending(entry.id, entry.update, entry.lane, entry.expires_at, owed=True))
                return
        raise LookupError(f"no such update among the last {RECENT}")

    def jump(self, *, lower: bool) -> None:
        distance = self._rng.randrange(2 * RUN, 10 * RUN)
        if lower and distance >= self._next_id:
            raise ValueError("update ids cannot go any lower")
        self._next_id += -distance if lower else distance

    def pending(self) -> list[Pending]:
        return [entry for entry in list(self._pending) if self.is_pending(entry)]

    def is_pending(self, entry: Pending) -> bool:
        if entry.expires_at <= self._clock.now():
            self.confirm(entry)
        return entry in self._pending

    def confirm(self, entry: Pending) -> None:
        self._pending.pop(entry, None)

    def clear(self) -> None:
        self._pending.clear()

    @property
    def is_polled(self) -> bool:
        return self._poll is not None

    def end_poll(self, reason: str) -> None:
        if self._poll:
            self._poll.ended_by, self._poll = reason, None
            self._stirred.fire()

    def begin_poll(self, offset: int) -> None:
        self.end_poll(
            "terminated by other getUpdates request; "
            "make sure that only one bot instance is running"
        )
        if offset < 0:
            for entry in self.pending()[:offset]:
                self.confirm(entry)
        while self._pending:
            first = next(iter(self._pending))
            if self.is_pending(first) and (first.owed or not 0 < offset - first.id < RUN):
                break
            self.confirm(first)

    async def poll(self, limit: int, timeout: float) -> list[Json]:
        poll = self._poll = _Poll()
        batch: list[Json] = []
        try:
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(timeout):
                    while not poll.ended_by and not (batch := self._batch(limit)):
                        await self._stirred.wait()
        finally:
            if self._poll is poll:
                self._poll = None
        if poll.ended_by:
            raise conflict(poll.ended_by)
        return batch

    def _add(self, entry: Pending) -> None:
        self._pending[entry] = None
        self._stirred.fire()
        if self.on_push:
            self.on_push(entry)

    def _batch(self, limit: int) -> list[Json]:
        """Ids rise within a batch, so that one offset can confirm all of it."""
        now = self._clock.now()
        alive = (entry for entry in self._pending if entry.expires_at > now)
        batch: list[Json] = []
        for entry in itertools.islice(alive, limit):
            if batch and not 0 < entry.id - batch[-1]["update_id"] < RUN:
                break
            entry.owed = False
            batch.append(entry.update)
        return batch


@dataclass
class _Poll:
    ended_by: str | None = None
