"""How fast one person may send commands and taps."""

import time
from collections.abc import Callable

TAPS_PER_SECOND, TAP_BURST = 10, 40
COMMANDS_PER_SECOND, COMMAND_BURST = 1, 20
_TIDY_FROM = 10_000


class Throttle:
    """A token bucket for each key, kept as the time at which it will be full again."""

    def __init__(
        self, per_second: float, burst: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._cost = 1 / per_second
        self._depth = burst * self._cost
        self._clock = clock
        self._full_at: dict[int, float] = {}
        self._tidy_at = _TIDY_FROM

    def allows(self, key: int) -> bool:
        now = self._clock()
        if len(self._full_at) >= self._tidy_at:
            self._full_at = {k: at for k, at in self._full_at.items() if at > now}
            self._tidy_at = max(_TIDY_FROM, 2 * len(self._full_at))
        owed = max(self._full_at.get(key, now) - now, 0.0) + self._cost
        if owed > self._depth + 1e-9:
            return False
        self._full_at[key] = now + owed
        return True

    def refund(self, key: int) -> None:
        if key in self._full_at:
            self._full_at[key] -= self._cost
