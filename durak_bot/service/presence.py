"""Who is looking at which table outside the chat, so that the chat need not show it to them.

Every look runs out unless it is renewed, so a worker that dies leaves nobody without a hand.
"""

import asyncio
import math
from collections import Counter
from time import monotonic
from typing import NamedTuple

from durak_bot.table.phases import Table
from durak_bot.table.seats import Seat

from .feed import Followed, InChat, Looking, Notice, Notices

SWEEP_SECONDS = 1.0
# Whoever uses the chat beside another screen gets both for this long.
IN_CHAT_SECONDS = 15.0


class _Look(NamedTuple):
    series_id: int
    table_id: int
    until: float


class Presence(Followed[int]):
    """A follower is given the series at which somebody has come, gone or moved on."""

    def __init__(self, notices: Notices) -> None:
        super().__init__()
        self._notices = notices
        self._looks: dict[int, dict[str, _Look]] = {}  # by person, then by viewer
        self._series: Counter[int] = Counter()
        self._in_chat_until: dict[int, float] = {}
        self._has_looks = asyncio.Event()
        self._first_lapse = math.inf  # no look runs out before this

    @property
    def series_in_sight(self) -> int:
        return len(self._series)

    def game_in_sight(self, table: Table, seat: Seat) -> int | None:
        """The table of this series that the seat's person is looking at, and nowhere else."""
        if seat.person is None or seat.person.id in self._in_chat_until:
            return None
        looks, series_id = self._looks.get(seat.person.id, {}).values(), table.series
        return max((look.table_id for look in looks if look.series_id == series_id), default=None)

    def note_use_of_chat(self, person_id: int) -> None:
        if person_id in self._looks:
            self._notices.tell(InChat(person_id))

    async def run(self) -> None:
        with self._notices.followed_by(self._hear):
            while True:
                await self._has_looks.wait()
                await asyncio.sleep(SWEEP_SECONDS)
                self._sweep()

    def _hear(self, notice: Notice) -> None:
        if isinstance(notice, Looking):
            look = _Look(notice.series_id, notice.table_id, monotonic() + notice.seconds)
            self._set(notice.person_id, notice.viewer, look if notice.seconds else None)
        elif isinstance(notice, InChat):
            self._in_chat_until[notice.person_id] = monotonic() + IN_CHAT_SECONDS
            self._has_looks.set()
            for look in self._looks.get(notice.person_id, {}).values():
                self._pass_on(look.series_id)

    def _set(self, person_id: int, viewer: str, look: _Look | None) -> None:
        looks = self._looks.setdefault(person_id, {})
        before = looks.pop(viewer, None)
        if look:
            looks[viewer] = look
            self._first_lapse = min(self._first_lapse, look.until)
            self._has_looks.set()
        elif not looks:
            del self._looks[person_id]
        if before and look and before.table_id == look.table_id:
            return
        if look:
            self._series[look.series_id] += 1
        if before:
            self._series[before.series_id] -= 1
            if not self._series[before.series_id]:
                del self._series[before.series_id]
        for series_id in {each.series_id for each in (before, look) if each}:
            self._pass_on(series_id)

    def _sweep(self) -> None:
        now = monotonic()
        self._in_chat_until = {p: until for p, until in self._in_chat_until.items() if until > now}
        if self._first_lapse <= now:
            self._end_lapsed_looks(now)
        if not (self._looks or self._in_chat_until):
            self._has_looks.clear()

    def _end_lapsed_looks(self, now: float) -> None:
        self._first_lapse = math.inf
        for person_id, looks in list(self._looks.items()):
            for viewer, look in list(looks.items()):
                if look.until <= now:
                    self._set(person_id, viewer, None)
                else:
                    self._first_lapse = min(self._first_lapse, look.until)
