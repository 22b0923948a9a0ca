"""Telegram's rate limits for one chat, and the priorities of calls.

A call is counted from when its reply came. It reached Telegram some time before that, so no
jitter on the way can bring two calls closer together than the limit allows.
"""

import asyncio
import math
from collections import deque
from dataclasses import dataclass
from enum import IntEnum, auto

BOARD_SHARE = 0.6
REPLY_SHARE = 0.5
UNPACED_CALLS = 5
# A wait that rounding leaves shorter than the loop can tell would spin.
SHORTEST_WAIT = 1e-3


def now() -> float:
    """The event loop's time, since that is what the sender sleeps by."""
    return asyncio.get_running_loop().time()


@dataclass(frozen=True, slots=True)
class Rates:
    """0 lifts a limit, and all pacing that comes from it."""

    chat_per_second: float = 1
    group_per_minute: float = 20
    overall_per_second: float = 30


class Priority(IntEnum):
    TURN = auto()  # the hand of a player who must move
    TAPPED = auto()  # the hand of a player who has just tapped
    RING = auto()  # a hand that is sent again, to make a sound
    RESULT = auto()
    QUESTION = auto()  # a menu or a question in a running game
    LOBBY = auto()
    REPLY = auto()
    PLAYABLE = auto()  # a hand that may throw in, but need not
    NEW_BOARD = auto()
    IDLE_HAND = auto()
    BOARD = auto()
    DELETE = auto()
    MENU = auto()
    CALL = auto()  # a /callme notification, which is sent only when nothing else waits


# Seconds that each priority may wait. The call that is furthest past its time goes first. The
# longest must cover a round of all screens at the overall limit, or turns queue behind them.
PATIENCE = {
    Priority.TURN: 0.0,
    Priority.TAPPED: 0.1,
    Priority.RING: 0.9,
    Priority.RESULT: 1.2,
    Priority.QUESTION: 1.2,
    Priority.LOBBY: 1.5,
    Priority.REPLY: 2.0,
    Priority.PLAYABLE: 5.0,
    Priority.NEW_BOARD: 5.0,
    Priority.IDLE_HAND: 58.0,
    Priority.BOARD: 60.0,
    Priority.DELETE: 62.0,
    Priority.MENU: 3.0,
    Priority.CALL: 600.0,
}
# How many calls ahead of its chat's steady rate each may go. Telegram lets short bursts pass.
BURST = {Priority.TURN: 2, Priority.TAPPED: 1}
# Under overload everything is late. These then count for less, so play goes on and none starves.
IN_THE_BACKGROUND = frozenset(
    {Priority.PLAYABLE, Priority.IDLE_HAND, Priority.BOARD, Priority.DELETE}
)
BACKGROUND_WEIGHT = 0.1
# Any stranger can cause these by a command, so they never get more than a share beside games.
FOR_ANYBODY = frozenset({Priority.LOBBY, Priority.REPLY, Priority.MENU})
# The last calls of a group's minute are kept for these.
RESERVED_FOR = frozenset({Priority.RESULT, Priority.QUESTION, Priority.NEW_BOARD})
RESERVED_SHARE = 0.1
# Not messages, and so free of a chat's limits.
FREE_IN_A_CHAT = frozenset({Priority.DELETE, Priority.MENU})


def urgency(priority: Priority, seconds_late: float) -> float:
    is_discounted = seconds_late > 0 and priority in IN_THE_BACKGROUND
    return seconds_late * BACKGROUND_WEIGHT if is_discounted else seconds_late


class Window:
    """At most `rate` calls in any `seconds`. A token bucket would let twice that through."""

    def __init__(self, rate: float, seconds: float) -> None:
        self._seconds = seconds / min(rate, 1) if rate else 0.0
        self._calls: deque[float] = deque(maxlen=max(1, int(rate)))

    def opens_at(self) -> float:
        is_full = len(self._calls) == self._calls.maxlen
        return self._calls[0] + self._seconds if is_full else -math.inf

    def paced_at(self, reserved_share: float) -> float:
        """Once half of the calls are used, spread the rest out so that no wait is long."""
        most, calls = self._calls.maxlen or 1, self._calls
        recent = [at for at in calls if at > calls[-1] - self._seconds]
        if len(recent) < max(most / 2, UNPACED_CALLS):
            return -math.inf
        left, last = most - int(most * reserved_share) - len(recent), recent[-1]
        # Until each call leaves the window, there are `left` more, and one for each before it.
        return last + max(
            (at + self._seconds - last) / (left + index + 1)
            for index, at in enumerate(recent)
            if left + index >= 0
        )

    def empties_at(self) -> float:
        return self._calls[-1] + self._seconds if self._calls else -math.inf

    def spend(self, at: float) -> None:
        self._calls.append(at)


def _spaced(rate: float, seconds: float) -> Window:
    return Window(1, seconds / rate if rate else 0.0)


class ChatBudget:
    def __init__(self, rates: Rates, is_group: bool) -> None:
        self._gap = 1 / rates.chat_per_second if rates.chat_per_second else 0.0
        self._steady_at = -math.inf  # when the calls so far would have been made, evenly spaced
        shared: list[Window] = []
        own: dict[Priority, Window] = {}
        if is_group:
            shared.append(Window(rates.group_per_minute, 60))
            own[Priority.BOARD] = own[Priority.NEW_BOARD] = _spaced(
                rates.group_per_minute * BOARD_SHARE, 60
            )
            own[Priority.REPLY] = Window(rates.group_per_minute * REPLY_SHARE, 60)
        self._shared, self._own = shared, own

    def opens_at(self, priority: Priority) -> float:
        if priority in FREE_IN_A_CHAT:
            return -math.inf
        paced = self._steady_at - BURST.get(priority, 0) * self._gap
        if priority not in RESERVED_FOR:
            paced = max([paced, *(window.paced_at(RESERVED_SHARE) for window in self._shared)])
        return max([paced, *(window.opens_at() for window in self._windows(priority))])

    def empties_at(self) -> float:
        return max([self._steady_at, *(window.empties_at() for window in self._shared)])

    def spend(self, priority: Priority, at: float) -> None:
        if priority not in FREE_IN_A_CHAT:
            self._steady_at = max(self._steady_at, at) + self._gap
            for window in self._windows(priority):
                window.spend(at)

    def _windows(self, priority: Priority) -> list[Window]:
        return [*self._shared, self._own[priority]] if priority in self._own else self._shared
