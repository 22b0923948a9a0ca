"""The bot's own time. It starts at the wall clock's, and then takes no notice of its steps."""

import asyncio
import math
import time
from collections.abc import Callable

from durak_bot.table.clock import PlayTime, RealTime
from durak_bot.tournament.state import Now

_TICK_SECONDS = 1.0
_LONGEST_PAUSE = 5.0


class Clock:
    """Calling it gives seconds since about the epoch. With a `source`, it follows that alone."""

    def __init__(self, source: Callable[[], float] | None = None) -> None:
        self._steady = source or time.monotonic
        self._wall = source or time.time
        self._is_real = source is None
        self._offset = time.time() - time.monotonic() if self._is_real else 0.0
        self._read_at = math.inf  # while it is watched
        self.lost_seconds = 0.0
        # The seconds of pauses that `lost_seconds` holds and the store does not know of yet.
        self.paused_seconds = 0.0

    def __call__(self) -> RealTime:
        steady = self._steady()
        if (pause := steady - self._read_at) > _LONGEST_PAUSE:
            # Noted here, since whatever runs first on waking must not count it.
            self.lost_seconds += pause
            self.paused_seconds += pause
        if self._read_at != math.inf:
            self._read_at = steady
        return RealTime(steady + self._offset)

    def play_time(self) -> PlayTime:
        """Less all the time in which the bot could not hear its players."""
        return PlayTime(self() - self.lost_seconds)

    def now(self) -> Now:
        moment = self()
        return Now(PlayTime(moment - self.lost_seconds), self.to_wall(moment))

    def to_wall(self, moment: float) -> float:
        """As people and Telegram would tell that moment."""
        return moment + round(self._wall() - self())

    def catch_up(self, moment: float) -> None:
        """It is at least this late: an earlier run, or another worker, has got so far."""
        self._offset += max(0.0, moment - self())

    async def watch(self) -> None:
        """While this runs, a long gap between two readings is a pause of the whole process."""
        if not self._is_real:
            return
        try:
            self._read_at = self._steady()
            while True:
                await asyncio.sleep(_TICK_SECONDS)
                self()
        finally:
            self._read_at = math.inf
