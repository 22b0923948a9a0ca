"""What polling and the webhook share: knowing up to when the players have been heard."""

import asyncio
import logging
import math
from abc import ABC, abstractmethod
from contextlib import suppress

from telegram.error import EndPointNotFound, InvalidToken, TelegramError

from durak_bot.errors import HostError
from durak_bot.service.actions import Service
from durak_bot.service.uptime import Uptime
from durak_bot.store import StoreUnavailable, inbox
from durak_bot.table.clock import PlayTime
from durak_bot.table.phases import Table

from ..api import Api
from .admission import Admission
from .parsing import UpdateParser

log = logging.getLogger(__name__)

INBOX_CHECK_SECONDS = 0.05
TOKEN_REJECTED = (
    "Telegram rejected BOT_TOKEN. Ask @BotFather for the current one (/token) and put it in .env."
)


class Source(ABC):
    def __init__(
        self, api: Api, service: Service, parser: UpdateParser, admission: Admission
    ) -> None:
        self._api = api
        self._tuning = api.tuning
        self._service = service
        self._parser = parser
        self._admission = admission
        self._uptime = Uptime(service)
        self._hurry = asyncio.Event()
        self._progress = asyncio.Condition()
        self._fetched_until = -math.inf
        self.heard_at = service.clock()

    @property
    def _may_bring_repeats(self) -> bool:
        """What an earlier run left unconfirmed has come by the time that intake is up to date."""
        return self._fetched_until == -math.inf

    async def begin(self) -> None:
        """Take the time that the bot was down off every clock."""
        await self._uptime.missed()

    async def catch_up(self, table: Table) -> PlayTime:
        """Wait until all sent so far in the table's chats is handled. Returns the call's play time.

        Only those hold up its clocks, so that a slow chat stops no other table's.
        """
        chat_ids = [*table.involvements(), *([table.venue.group_id] if table.venue else [])]
        asked_at = self._service.clock()
        async with self._progress:
            while self._fetched_until < asked_at:
                self._hurry.set()
                await self._progress.wait()
        fetched_at = self._service.clock()
        while True:
            async with self._service.database.read() as connection:
                if not await inbox.pending(connection, fetched_at, chat_ids):
                    return PlayTime(asked_at - self._service.clock.lost_seconds)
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
                    await self._uptime.missed()
                await asyncio.sleep(self._tuning.pause_after(error, failures, longest=5.0))
                continue
            if failures >= 3:
                log.info("Updates are arriving again")
            failures = 0
            await self._rest()

    async def _note_success(self, started: float, in_a_hurry: bool) -> None:
        await self._uptime.heard(
            self._tuning.longest_silence, record_now=in_a_hurry and self._service.database.is_shared
        )
        async with self._progress:
            self._fetched_until, self.heard_at = started, self._service.clock()
            self._progress.notify_all()

    @abstractmethod
    async def _fetch(self, in_a_hurry: bool) -> bool:
        """Whether all that was sent before this call is now in the inbox."""

    async def _rest(self) -> None:  # noqa: B027
        """The wait between two fetches."""
