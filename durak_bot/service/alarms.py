"""How the loops that wait for deadlines sleep, and are woken for an earlier one."""

import asyncio
import math
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, get_args

Deadline = Literal["clock_due_at", "computer_due_at", "job_due_at", "tournament_due_at"]


class Alarm:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._ringing = asyncio.Event()
        self._set_for = math.inf

    def reset(self) -> None:
        """Call before looking at the deadlines, so that one saved meanwhile is not slept past."""
        self._ringing.clear()
        self._set_for = math.inf

    async def sleep_until(self, due_at: float) -> None:
        self._set_for = due_at
        with suppress(TimeoutError):
            async with asyncio.timeout(due_at - self._clock()):
                await self._ringing.wait()

    def expect(self, due_at: float) -> None:
        # After the host has been suspended, a loop is still asleep past its time.
        if not self._clock() < self._set_for <= due_at:
            self.ring()

    def ring(self) -> None:
        self._ringing.set()


class Alarms(dict[Deadline, Alarm]):
    def __init__(self, clock: Callable[[], float]) -> None:
        super().__init__({deadline: Alarm(clock) for deadline in get_args(Deadline)})

    def ring(self) -> None:
        for alarm in self.values():
            alarm.ring()
