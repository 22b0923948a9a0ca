"""How fast one person may ask for things."""

import time
from collections.abc import Callable


class RateLimit:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(
        self, per_second: float, burst: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._cost = 1 / per_second
        self._depth = burst * self._cost
        self._clock = clock
        self._full_at: dict[int, float] = {}
        self._swept_at = clock()

    def allows(self, key: int) -> bool:
        now = self._clock()
        if now - self._swept_at > self._depth:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
            self._swept_at = now
        owed = max(self._full_at.get(key, now) - now, 0.0) + self._cost
        if owed > self._depth + 1e-9:
            return False
        self._full_at[key] = now + owed
        return True

    def refund(self, key: int) -> None:
        if (full_at := self._full_at.get(key)) is not None:
            self._full_at[key] = full_at - self._cost
