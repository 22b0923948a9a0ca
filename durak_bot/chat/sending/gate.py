"""The overall rate limit. Calls pass evenly and games go first, however many are waiting."""

import asyncio
import heapq
from collections import deque
from dataclasses import dataclass
from itertools import count

from .budgets import FOR_ANYBODY, IN_THE_BACKGROUND, SHORTEST_WAIT, Priority, now, urgency

# A call that hangs is taken to have reached Telegram by then.
LONGEST_WAY_SECONDS = 0.5
# A timer that fires so late, as it does under load, must not lower the rate.
CATCH_UP_SECONDS = 0.1
# Replies and lobbies get one call in this many while turns, or background calls, are waiting.
SHARE_BESIDE_TURNS, SHARE_BESIDE_BACKGROUND = 10, 3


@dataclass(slots=True)
class Permit:
    """Allows one call, which counts against the limit from when its reply came."""

    counted_from: float

    def hand_back(self) -> None:
        self.counted_from = min(self.counted_from, now())


# Its holder may cancel it, and so leave the queue.
Ticket = asyncio.Future[Permit]


class _Queue:
    """The earliest due first. A ticket may be in several, and is dropped once it is used."""

    def __init__(self) -> None:
        self._heap: list[tuple[float, int, Priority, Ticket]] = []
        self._order = count()

    def __len__(self) -> int:
        while self._heap and self._heap[0][3].done():
            heapq.heappop(self._heap)
        return len(self._heap)

    def add(self, ticket: Ticket, priority: Priority, due_at: float) -> None:
        heapq.heappush(self._heap, (due_at, next(self._order), priority, ticket))

    def urgency(self, moment: float) -> float:
        due_at, _, priority, _ = self._heap[0]
        return urgency(priority, moment - due_at)

    def pop(self) -> Ticket:
        return heapq.heappop(self._heap)[3]


class Gate:
    def __init__(self, per_second: float) -> None:
        self._gap = 1 / per_second if per_second else 0.0
        self._recent: deque[Permit] = deque(maxlen=max(1, int(per_second)))
        self._next_at = 0.0
        self._turns, self._background, self._anybody = _Queue(), _Queue(), _Queue()
        self._last = _Queue()
        self._calls_for_games = 0  # since the last reply or lobby
        self._timer: asyncio.TimerHandle | None = None

    @property
    def crowd(self) -> int:
        """About how many replies and lobbies are waiting."""
        return len(self._anybody)

    def ticket(self) -> Ticket:
        """A ticket gets its permit only after it has been passed to `queue`."""
        ticket: Ticket = asyncio.get_running_loop().create_future()
        if not self._gap:
            ticket.set_result(Permit(0.0))
        return ticket

    def queue(self, ticket: Ticket, priority: Priority, due_at: float) -> None:
        if ticket.done():
            return
        for_games = self._background if priority in IN_THE_BACKGROUND else self._turns
        queue = self._anybody if priority in FOR_ANYBODY else for_games
        (self._last if priority == Priority.CALL else queue).add(ticket, priority, due_at)
        # Not at once: the other screens of the same move may be more urgent.
        self._timer = self._timer or asyncio.get_running_loop().call_later(0, self._admit)

    async def renew(self, priority: Priority, passed_at: float) -> None:
        """Pass again, if a call that passed at that time has been slow to set off.

        Such calls would leave in a bunch, with permits that no longer count.
        """
        if now() - passed_at > LONGEST_WAY_SECONDS / 2:
            self.queue(ticket := self.ticket(), priority, passed_at)
            await ticket

    def refund(self, permit: Permit) -> None:
        """Its holder had nothing to send after all, so the next need not wait."""
        if self._recent and self._recent[-1] is permit and self._timer:
            self._recent.pop()
            self._next_at -= self._gap
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_later(0, self._admit)

    def _admit(self) -> None:
        moment = now()
        if self._opens_at() <= moment and (queue := self._next_queue(moment)):
            self._calls_for_games = 0 if queue is self._anybody else self._calls_for_games + 1
            self._recent.append(Permit(moment + LONGEST_WAY_SECONDS))
            self._next_at = max(self._next_at, moment - CATCH_UP_SECONDS) + self._gap
            queue.pop().set_result(self._recent[-1])
        self._timer = None
        if self._turns or self._background or self._anybody or self._last:
            wait = min(max(self._opens_at() - moment, SHORTEST_WAIT), self._gap)
            self._timer = asyncio.get_running_loop().call_later(wait, self._admit)

    def _next_queue(self, moment: float) -> _Queue:
        waiting = filter(None, (self._turns, self._background))
        for_games = max(waiting, key=lambda queue: queue.urgency(moment), default=None)
        share = SHARE_BESIDE_TURNS if self._turns else SHARE_BESIDE_BACKGROUND
        if for_games is None or (self._anybody and self._calls_for_games >= share - 1):
            return self._anybody or self._last
        return for_games

    def _opens_at(self) -> float:
        if len(self._recent) < (self._recent.maxlen or 0):
            return self._next_at
        return max(self._next_at, self._recent[0].counted_from + 1)
