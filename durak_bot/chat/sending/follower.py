"""Rereading the subjects of messages from the store when they change."""

import asyncio
from abc import ABC, abstractmethod
from collections import OrderedDict, deque

from durak_bot.store import StoreUnavailable

from .environment import Environment

ALL = 0  # in place of an id; real ones start at 1


class Follower(ABC):
    """Follows one kind of subject: tables, tournaments or the outbox. At first, all are stale."""

    def __init__(self, env: Environment, wake: asyncio.Event) -> None:
        self.env = env
        self.stale: OrderedDict[int, None] = OrderedDict({ALL: None})
        self.backlog: deque[int] = deque()  # these may be stale, and are read when none is
        self._wake = wake

    @abstractmethod
    async def load_all(self) -> None:
        """Read every subject that may need a message, or queue each."""

    @abstractmethod
    async def load(self, subject_id: int) -> None:
        """Read one subject, and queue its messages that are out of date."""

    def mark_stale(self, subject_id: int) -> None:
        self.stale[subject_id] = None
        self._wake.set()

    async def reload(self) -> None:
        """What goes stale meanwhile is left for next time, so that other followers get a turn."""
        if self.backlog and not self.stale:
            self.stale[self.backlog.popleft()] = None
        for _ in range(len(self.stale)):
            subject_id, _ = self.stale.popitem(last=False)
            try:
                await (self.load_all() if subject_id == ALL else self.load(subject_id))
            except StoreUnavailable:
                self.mark_stale(subject_id)
                self.stale.move_to_end(subject_id, last=False)
                raise
        if self.backlog:
            self._wake.set()
