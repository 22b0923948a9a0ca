"""Long polling. An offset confirms only updates that are in the inbox."""

import asyncio
import logging
import math
from typing import Any

from telegram.error import Conflict

from .admission import TurnedAway
from .parsing import ALLOWED_UPDATES
from .source import Source

log = logging.getLogger(__name__)

BATCH = 100
SECONDS_BETWEEN_WARNINGS = 300


class Poller(Source):
    _offset: int | None = None
    _last_offset: int | None = None
    _turned_away: TurnedAway = ()
    _webhook_is_off = False
    _warned_at = -math.inf

    async def _fetch(self, in_a_hurry: bool) -> bool:
        if not self._webhook_is_off:
            await self._api.bot.delete_webhook(drop_pending_updates=False)
            self._webhook_is_off = in_a_hurry = True
        # Asked again soon with the same offset, the server gives one update at most.
        is_repeat, self._last_offset = self._offset == self._last_offset, self._offset
        try:
            updates = await (self._poll(0) if in_a_hurry else self._poll_until_hurried())
        except Conflict:
            self._warn_of_rival()
            raise
        if updates is None:
            return False
        # This poll's offset has confirmed them.
        self._admission.refuse(self._turned_away)
        self._turned_away, parsed = (), []
        for raw in updates:
            try:
                parsed.append(self._parser.parse(raw))
            except ValueError:
                log.warning("A malformed update is skipped")
        self._turned_away = await self._admission.admit(
            [update for update in parsed if update], self._may_bring_repeats
        )
        # The offset is dropped once it has done its work: after a quiet week ids start anew.
        self._offset = updates[-1]["update_id"] + 1 if updates else None
        may_be_cut = len(updates) == BATCH or (len(updates) == 1 and is_repeat)
        if self._turned_away or (may_be_cut and in_a_hurry):
            self._hurry.set()
        return not may_be_cut

    async def _poll(self, seconds: float) -> list[Any]:
        updates: list[Any] = await self._api.call(
            "getUpdates",
            seconds + self._tuning.poll_slack,
            offset=self._offset,
            limit=BATCH,
            timeout=seconds,
            allowed_updates=ALLOWED_UPDATES,
        )
        return updates

    async def _poll_until_hurried(self) -> list[Any] | None:
        """A quiet poll and a hung one look alike, so a clock that runs out cuts the poll short."""
        poll = asyncio.create_task(self._poll(self._tuning.quiet_fetch))
        hurry = asyncio.create_task(self._hurry.wait())
        try:
            await asyncio.wait((poll, hurry), return_when=asyncio.FIRST_COMPLETED)
            return poll.result() if poll.done() else None
        finally:
            poll.cancel()
            hurry.cancel()

    def _warn_of_rival(self) -> None:
        """Two pollers cut each other off in turn, so neither sees a run of failures."""
        if (now := self._service.clock()) - self._warned_at > SECONDS_BETWEEN_WARNINGS:
            self._warned_at = now
            log.warning(
                "Another program is using this token and takes players' taps. Stop it, or give "
                "it a bot of its own. If it has set a webhook, restart this bot afterwards."
            )
