"""Passing news between the front ends, on every worker. It is not stored, and may be lost."""

import asyncio
import json
import secrets
from contextlib import suppress
from typing import NamedTuple, get_args

from durak_bot.store import Database, StoreUnavailable, signals
from durak_bot.store.signals import Channel

from .following import Followed

GATHER_SECONDS = 0.02
# PostgreSQL passes on 8,000 bytes at a time.
NOTICES_A_WORD = 60


class Looking(NamedTuple):
    """A person has a table before their eyes, outside the chat, for so much longer."""

    viewer: str  # a person may have several screens
    person_id: int
    series_id: int
    table_id: int
    seconds: float


class InChat(NamedTuple):
    """A person who is looking elsewhere has used the chat too."""

    person_id: int


class TurnShown(NamedTuple):
    series_id: int
    table_id: int
    seat_key: int
    turn_id: int
    at: float  # in play time


class Reaction(NamedTuple):
    series_id: int
    table_id: int
    seat_key: int
    emoji: str


Notice = Looking | InChat | TurnShown | Reaction
_KINDS = {kind.__name__: kind for kind in get_args(Notice)}


class Notices(Followed[Notice]):
    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._worker = secrets.token_hex(4)
        self._untold: list[Notice] = []
        self._has_untold = asyncio.Event()

    def tell(self, notice: Notice) -> None:
        self._pass_on(notice)
        if self._database.is_shared:
            self._untold.append(notice)
            self._has_untold.set()

    def hear(self, word: str) -> None:
        worker, notices = json.loads(word)
        if worker != self._worker:
            for kind, *fields in notices:
                self._pass_on(_KINDS[kind](*fields))

    async def run(self) -> None:
        """Tell the other workers."""
        while True:
            await self._has_untold.wait()
            await asyncio.sleep(GATHER_SECONDS)
            self._has_untold.clear()
            untold, self._untold = [(type(n).__name__, *n) for n in self._untold], []
            words = (
                json.dumps([self._worker, untold[start : start + NOTICES_A_WORD]])
                for start in range(0, len(untold), NOTICES_A_WORD)
            )
            with suppress(StoreUnavailable):
                async with self._database.write() as connection:
                    await signals.announce(connection, Channel.NOTICES, words)
