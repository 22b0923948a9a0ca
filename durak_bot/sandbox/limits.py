"""Flood limits."""

import math
from collections import deque
from dataclasses import dataclass
from typing import Self

from .errors import too_many_requests
from .waiting import Clock


@dataclass(frozen=True)
class Limits:
    """Telegram's limits by default. 0 lifts one."""

    chat_per_second: float = 1
    chat_burst: int = 3
    group_per_minute: int = 20
    overall_per_second: int = 30
    private_per_minute: int = 0
    paces_polls: bool = True
    # The real server holds a call through a wait of up to 8. Without that, an excess shows.
    hold_seconds: float = 0

    @classmethod
    def none(cls) -> Self:
        return cls(chat_per_second=0, group_per_minute=0, overall_per_second=0, paces_polls=False)


class Held(Exception):
    """The call is to be made again after this many seconds, with its client none the wiser."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class _Window:
    """At most `count` calls in any `seconds`."""

    def __init__(self, count: int, seconds: float) -> None:
        self._times: deque[float] = deque(maxlen=count)
        self._seconds = seconds

    def wait(self, now: float) -> float:
        full = len(self._times) == self._times.maxlen
        return self._times[0] + self._seconds - now if full else 0

    def spend(self, now: float) -> None:
        self._times.append(now)


class _Bucket:
    """A steady rate, with a burst saved up in quiet times."""

    def __init__(self, rate: float, burst: int) -> None:
        self._interval = 1 / rate
        self._slack = (max(burst, 1) - 1) * self._interval
        self._full_at = -math.inf

    def wait(self, now: float) -> float:
        return self._full_at - self._slack - now

    def spend(self, now: float) -> None:
        self._full_at = max(self._full_at, now) + self._interval


_Budgets = list[_Window | _Bucket]


class FloodControl:
    """A refused call spends nothing."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self.limits = limits
        self._clock = clock
        overall = limits.overall_per_second
        self._overall: _Budgets = [_Window(overall, 1)] if overall else []
        self._by_chat: dict[int, _Budgets] = {}

    def spend_in_chat(self, chat_id: int) -> None:
        if chat_id not in self._by_chat:
            self._by_chat[chat_id] = self._budgets(is_group=chat_id < 0)
        self._spend(self._by_chat[chat_id])

    def spend_overall(self) -> None:
        self._spend(self._overall)

    def _budgets(self, *, is_group: bool) -> _Budgets:
        limits, budgets = self.limits, list(self._overall)
        if limits.chat_per_second:
            budgets.append(_Bucket(limits.chat_per_second, limits.chat_burst))
        if per_minute := limits.group_per_minute if is_group else limits.private_per_minute:
            budgets.append(_Window(per_minute, 60))
        return budgets

    def _spend(self, budgets: _Budgets) -> None:
        now = self._clock.now()
        wait = max((budget.wait(now) for budget in budgets), default=0)
        if 0 < wait <= self.limits.hold_seconds:
            raise Held(wait)
        if wait > 0:
            raise too_many_requests(math.ceil(wait))
        for budget in budgets:
            budget.spend(now)
