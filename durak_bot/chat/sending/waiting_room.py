"""A queue that holds replies and lobbies while the lanes are crowded, using little memory."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable

from .lanes import Lanes

LOOK_SECONDS = 0.05
LET_IN_AT_ONCE = 10


class WaitingRoom:
    def __init__(self, lanes: Lanes) -> None:
        self._lanes = lanes
        self.entering: set[int] = set()  # lobbies that were let in, and are yet to be read
        self._waiting: OrderedDict[Hashable, Callable[[], None]] = OrderedDict()
        self._is_in_use = asyncio.Event()

    def __len__(self) -> int:
        return len(self._waiting)

    def must_wait(self, chat_id: int) -> bool:
        return (bool(self._waiting) or self._lanes.is_crowded) and not self._lanes.has_game(chat_id)

    def add(self, key: Hashable, let_in: Callable[[], None]) -> None:
        """A key that waits already keeps its place."""
        self._waiting[key] = let_in
        self._is_in_use.set()

    async def run(self) -> None:
        while True:
            await self._is_in_use.wait()
            for _ in range(min(LET_IN_AT_ONCE - len(self.entering), len(self._waiting))):
                if not self._lanes.is_crowded:
                    self._waiting.popitem(last=False)[1]()
            if not self._waiting:
                self._is_in_use.clear()
            await asyncio.sleep(LOOK_SECONDS)
