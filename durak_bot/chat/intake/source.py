"""What polling and the webhook share: knowing up to when the players have been heard."""

import asyncio
import logging
import math
from abc import ABC, abstractmethod
from collections.abc import Collection
from contextlib import suppress

from telegram.error import EndPointNotFound, InvalidToken, TelegramError

from durak_bot.errors import HostError
from durak_bot.service.hearing import Hearing
from durak_bot.service.work import Service
from durak_bot.store import StoreUnavailable, inbox

from ..api import Api
from ..failures import pause_after
from .door import Door
from .sifting import Sieve

log = logging.getLogger(__name__)

QUIET_SECONDS = 10
INBOX_CHECK_SECONDS = 0.05
TOKEN_REJECTED = (
    "Telegram rejected BOT_TOKEN. Ask @BotFather for the current one (/token) and put it in .env."
)


class Source(ABC):
    def __init__(self, api: Api, service: Service, sieve: Sieve, door: Door) -> None:
        self._api = api
        self._service = service
        self._sieve = sieve
        self._door = door
        self._hearing = Hearing(service)
        self._hurry = asyncio.Event()
        self._progress = asyncio.Condition()
        self._fetched_until = -math.inf
        self.heard_at = service.clock()

    async def begin(self) -> None:
        """Take the time that the bot was down off every clock."""
        await self._hearing.missed()

    async def catch_up(self, chat_ids: Collection[int]) -> float:
        """Wait until all sent so far in these chats is handled. Returns the call's play time."""
        asked_at = self._service.clock()
        async with self._progress:
            while self._fetched_until < asked_at:
                self._hurry.set()
                await self._progress.wait()
        fetched_at = self._service.clock()
        while True:
            async with self._service.database.read() as connection:
                if not await inbox.pending(connection, fetched_at, chat_ids):
                    return asked_at - self._service.lost_seconds
            await asyncio.sleep(INBOX_CHECK_SECONDS)

    async def run(self) -> None:
        failures = 0
        while True:
            # After a failure the first success must be known at once: the clocks wait for it.
            in_a_hurry = self._hurry.is_set() or failures > 0
            self._hurry.clear()
            started = self._service.clock()
            try:
                if await self._fetch(in_a_hurry):
                    await self._note_success(started, in_a_hurry)
            except (InvalidToken, EndPointNotFound):
                raise HostError(TOKEN_REJECTED) from None
            except (TelegramError, StoreUnavailable) as error:
                failures += 1
                if failures == 3 or failures % 50 == 0:
                    log.warning("Updates are not arriving: %s. Clocks stand still.", error)
                with suppress(StoreUnavailable):
                    await self._hearing.missed()
                await asyncio.sleep(pause_after(error, failures, longest=5.0))
                continue
            if failures >= 3:
                log.info("Updates are arriving again")
            failures = 0
            await self._rest()

    async def _note_success(self, started: float, in_a_hurry: bool) -> None:
        await self._hearing.heard(record_now=in_a_hurry and self._service.database.is_shared)
        async with self._progress:
            self._fetched_until, self.heard_at = started, self._service.clock()
            self._progress.notify_all()

    @abstractmethod
    async def _fetch(self, in_a_hurry: bool) -> bool:
        """Whether all that was sent before this call is now in the inbox."""

    async def _rest(self) -> None:  # noqa: B027
        """The wait between two fetches."""
