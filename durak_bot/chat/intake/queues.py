"""Whose update is handled next. Taps, players' commands and all else each take their own turns."""

import asyncio
import math
from collections import OrderedDict
from collections.abc import Callable

from cachetools import TTLCache

from durak_bot.store.inbox import Arrival

from ..incoming import Incoming, Tap

# Every chat that is let in lengthens the others' wait for the database.
TAPS_AT_ONCE, OTHERS_AT_ONCE = 32, 4
# A chat is taken to be playing for this long after a tap in it.
PLAYING_SECONDS = 900.0
# A handler that waits for Telegram keeps no other from its turn.
TURN_SECONDS = 0.25


class _Entrance:
    def __init__(self, at_once: int, start: Callable[[int], None]) -> None:
        self.waiting: OrderedDict[int, None] = OrderedDict()
        self._at_once = at_once
        self._start = start
        self._turns: dict[int, asyncio.TimerHandle] = {}

    def give_turns(self) -> None:
        while self.waiting and len(self._turns) < self._at_once:
            chat_id, _ = self.waiting.popitem(last=False)
            loop = asyncio.get_running_loop()
            self._turns[chat_id] = loop.call_later(TURN_SECONDS, self.end_turn, chat_id)
            self._start(chat_id)

    def end_turn(self, chat_id: int) -> None:
        if timer := self._turns.pop(chat_id, None):
            timer.cancel()
            self.give_turns()


class ChatQueues:
    def __init__(self, start: Callable[[int], None]) -> None:
        """`start` is given a chat, whose updates are then taken by `first` and `done`."""
        self._queues: dict[int, list[Arrival]] = {}
        self._ids: set[int] = set()
        self._playing: TTLCache[int, None] = TTLCache(math.inf, PLAYING_SECONDS)
        # The most urgent first.
        self._entrances = [
            _Entrance(n, start) for n in (TAPS_AT_ONCE, OTHERS_AT_ONCE, OTHERS_AT_ONCE)
        ]

    def __len__(self) -> int:
        return len(self._ids)

    def add(self, arrival: Arrival, update: Incoming | None) -> None:
        if arrival.update_id in self._ids:
            return
        chat_id, urgency = arrival.chat_id, self._urgency(arrival.chat_id, update)
        self._ids.add(arrival.update_id)
        slower = next((e for e in self._entrances[urgency + 1 :] if chat_id in e.waiting), None)
        if slower:
            del slower.waiting[chat_id]
        is_to_queue = slower or chat_id not in self._queues
        self._queues.setdefault(chat_id, []).append(arrival)
        if is_to_queue:
            self._entrances[urgency].waiting[chat_id] = None
            self._entrances[urgency].give_turns()

    def first(self, chat_id: int) -> Arrival | None:
        return queue[0] if (queue := self._queues.get(chat_id)) else None

    def done(self, chat_id: int) -> None:
        queue = self._queues[chat_id]
        self._ids.remove(queue.pop(0).update_id)
        if not queue:
            del self._queues[chat_id]
            for entrance in self._entrances:
                entrance.end_turn(chat_id)

    def close(self) -> None:
        for entrance in self._entrances:
            entrance.waiting.clear()

    def _urgency(self, chat_id: int, update: Incoming | None) -> int:
        if isinstance(update, Tap):
            self._playing[chat_id] = None
            return 0
        # A player taps in private, and may give a command in the group.
        return (
            1 if chat_id in self._playing or (update and update.sender_id in self._playing) else 2
        )
