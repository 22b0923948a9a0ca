"""Whose update is handled next. Chats that play go at once, and a crowd takes turns."""

import asyncio
import math
from collections import OrderedDict
from collections.abc import Callable

from cachetools import TTLCache

from durak_bot.store.inbox import Arrival

from ..incoming import Incoming, Tap

OTHERS_AT_ONCE = 4
# A chat is taken to be playing for this long after a tap in it.
PLAYING_SECONDS = 900.0
# A handler that waits for Telegram keeps no other from its turn.
TURN_SECONDS = 0.25


class ChatQueues:
    def __init__(self, start: Callable[[int], None]) -> None:
        """`start` is given a chat, whose updates are then taken by `first` and `done`."""
        self._start = start
        self._queues: dict[int, list[Arrival]] = {}
        self._ids: set[int] = set()
        self._playing: TTLCache[int, None] = TTLCache(math.inf, PLAYING_SECONDS)
        self._crowd: OrderedDict[int, None] = OrderedDict()
        self._turns: dict[int, asyncio.TimerHandle] = {}

    def __len__(self) -> int:
        return len(self._ids)

    def add(self, arrival: Arrival, update: Incoming | None) -> None:
        if arrival.update_id in self._ids:
            return
        chat_id = arrival.chat_id
        self._ids.add(arrival.update_id)
        if chat_id not in self._queues:
            self._crowd[chat_id] = None
        self._queues.setdefault(chat_id, []).append(arrival)
        if isinstance(update, Tap):
            self._playing[chat_id] = None
        # A player taps in private, and may give a command in the group.
        is_playing = chat_id in self._playing or (update and update.sender_id in self._playing)
        if is_playing and chat_id in self._crowd:
            del self._crowd[chat_id]
            self._start(chat_id)
        self._give_turns()

    def first(self, chat_id: int) -> Arrival | None:
        return queue[0] if (queue := self._queues.get(chat_id)) else None

    def done(self, chat_id: int) -> None:
        queue = self._queues[chat_id]
        self._ids.remove(queue.pop(0).update_id)
        if not queue:
            del self._queues[chat_id]
            self._end_turn(chat_id)

    def close(self) -> None:
        self._crowd.clear()

    def _give_turns(self) -> None:
        while self._crowd and len(self._turns) < OTHERS_AT_ONCE:
            chat_id, _ = self._crowd.popitem(last=False)
            loop = asyncio.get_running_loop()
            self._turns[chat_id] = loop.call_later(TURN_SECONDS, self._end_turn, chat_id)
            self._start(chat_id)

    def _end_turn(self, chat_id: int) -> None:
        if timer := self._turns.pop(chat_id, None):
            timer.cancel()
            self._give_turns()
