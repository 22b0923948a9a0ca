"""The one way in for updates, whether polled or pushed."""

import logging
import math
from collections.abc import Sequence

from cachetools import FIFOCache

from durak_bot.service.actions import Service
from durak_bot.store import Connection, StoreUnavailable, inbox
from durak_bot.store.inbox import Arrival

from ..causes import ChatWhy
from ..metrics import ChatMetrics
from .dispatcher import Dispatcher
from .double_taps import DoubleTaps
from .incoming import Incoming, Said, Tap
from .quick_refusals import QuickRefusals
from .throttle import Throttle

log = logging.getLogger(__name__)

VERDICTS_KEPT = 1000


class Admission:
    def __init__(
        self,
        service: Service,
        dispatcher: Dispatcher,
        refusals: QuickRefusals,
        taps: Throttle,
        commands: Throttle,
        double_taps: DoubleTaps,
        metrics: ChatMetrics,
    ) -> None:
        self._service = service
        self._dispatcher = dispatcher
        self._refusals = refusals
        self._taps = taps
        self._commands = commands
        self._double_taps = double_taps
        self._metrics = metrics
        # Whether each recent update was let in. One that comes again is not judged again.
        self._verdicts: FIFOCache[int, bool] = FIFOCache(VERDICTS_KEPT)

    async def admit(self, updates: Sequence[Incoming]) -> None:
        """Store the updates and queue them. They may be confirmed unless this raises."""
        await self._dispatcher.room()
        if not (admitted := [update for update in updates if self._is_let_in(update)]):
            return
        try:
            async with self._service.database.write() as connection:
                arrivals, skipped = await self._store(connection, admitted)
        except StoreUnavailable as error:
            log.error("Updates cannot be stored: %s", error)
            # Whoever was told to try again must not have the first try played later.
            verdicts = {
                u.update_id: not self._refusals.make(u, ChatWhy.TRY_AGAIN) for u in admitted
            }
            self._verdicts.update(verdicts)
            if any(verdicts.values()):
                raise
        else:
            self._dispatcher.submit(arrivals)
            for tap in skipped:
                self._metrics.updates.labels("double_tap").inc()
                self._refusals.make(tap, ChatWhy.DOUBLE_TAP)

    async def _store(
        self, connection: Connection, updates: list[Incoming]
    ) -> tuple[list[Arrival], list[Tap]]:
        """Returns what is to be handled, and the double taps that are closed unhandled."""
        now, guard = self._service.clock(), self._double_taps
        doubles = await guard.among(connection, [u for u in updates if isinstance(u, Tap)], now)
        skipped = [
            t for t in doubles if await inbox.claim(connection, t.update_id, now, inbox.SET_ASIDE)
        ]
        others = (update for update in updates if update not in doubles)
        arrivals = [Arrival(u.update_id, u.chat_id, u.encode(), now, guard.mark(u)) for u in others]
        if arrivals:
            await inbox.add(connection, arrivals)
        if self._service.database.is_shared:
            # Another worker may have earlier ones from these chats, and they go first.
            arrivals = await inbox.pending(connection, math.inf, {u.chat_id for u in updates})
        return arrivals, skipped

    def _is_let_in(self, update: Incoming) -> bool:
        if (verdict := self._verdicts.get(update.update_id)) is None:
            verdict = self._verdicts[update.update_id] = self._is_within_limits(update)
            if not verdict:
                self._metrics.updates.labels("too_fast").inc()
                self._refusals.make(update, ChatWhy.SLOW_DOWN)
        return verdict

    def _is_within_limits(self, update: Incoming) -> bool:
        if isinstance(update, Said):
            return self._commands.allows(update.sent_as or update.sender_id)
        return not isinstance(update, Tap) or self._taps.allows(update.sender_id)
