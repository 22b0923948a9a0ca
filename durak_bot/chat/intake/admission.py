"""The one way in for updates, whether polled or pushed.

A refusal promises that its update will never be handled. So it is made only once the update is
closed in the inbox, or is known to be in neither the inbox nor Telegram's queue.
"""

import logging
import math
from collections.abc import Callable, Collection, Sequence

from cachetools import FIFOCache

from durak_bot.service.actions import Service
from durak_bot.service.rate_limit import RateLimit
from durak_bot.store import CommitUnknown, Connection, StoreUnavailable, inbox
from durak_bot.store.inbox import Arrival

from ..causes import ChatCause
from ..incoming import Incoming, Query, Said, Tap
from ..metrics import ChatMetrics
from .dispatcher import Dispatcher
from .double_taps import DoubleTaps
from .quick_refusals import QuickRefusals

log = logging.getLogger(__name__)

VERDICTS_KEPT = 1000

TurnedAway = Sequence[tuple[Incoming, ChatCause]]


class Admission:
    def __init__(
        self,
        service: Service,
        dispatcher: Dispatcher,
        refusals: QuickRefusals,
        taps: RateLimit,
        commands: RateLimit,
        double_taps: DoubleTaps,
        metrics: ChatMetrics,
        take_query: Callable[[Query], None],
    ) -> None:
        self._service = service
        self._dispatcher = dispatcher
        self._refusals = refusals
        self._taps = taps
        self._commands = commands
        self._double_taps = double_taps
        self._metrics = metrics
        self._take_query = take_query
        # Why each recent update was turned away, if it was. A repeat is not judged again.
        self._verdicts: FIFOCache[int, ChatCause | None] = FIFOCache(VERDICTS_KEPT)
        self._left_open: FIFOCache[int, None] = FIFOCache(VERDICTS_KEPT)

    async def admit(self, updates: Sequence[Incoming], may_be_repeats: bool) -> TurnedAway:
        """Store the updates and queue them. Unless this raises, confirm them and then `refuse`
        those that it returns. `may_be_repeats` if another run or worker may have stored them.
        """
        for query in (update for update in updates if isinstance(update, Query)):
            self._take_query(query)
        updates = [update for update in updates if not isinstance(update, Query)]
        await self._dispatcher.room()
        were_seen = any(update.update_id in self._verdicts for update in updates)
        # A tap over the limit that may be in the inbox has to be closed there.
        admitted = [
            u for u in updates if not self._verdict(u) or (may_be_repeats and isinstance(u, Tap))
        ]
        admitted_ids = {update.update_id for update in admitted}
        turned_away = [update for update in updates if update.update_id not in admitted_ids]
        if admitted:
            try:
                await self._take_in(admitted)
            except StoreUnavailable as error:
                log.error("Updates cannot be stored: %s", error)
                can_be_refused = all(map(self._refusals.can_tell, admitted))
                may_be_stored = may_be_repeats or were_seen or isinstance(error, CommitUnknown)
                if may_be_stored or not can_be_refused:
                    self._leave_open(admitted)
                    raise
                self._verdicts.update({u.update_id: ChatCause.TRY_AGAIN for u in admitted})
                turned_away += admitted
        return [(update, why) for update in turned_away if (why := self._verdict(update))]

    def refuse(self, turned_away: TurnedAway) -> None:
        for update, why in turned_away:
            self._refusals.make(update, why)

    def _leave_open(self, updates: list[Incoming]) -> None:
        """Telegram will bring them again."""
        for update in updates:
            if isinstance(update, Tap) and update.update_id not in self._left_open:
                self._left_open[update.update_id] = None
                self._refusals.make(update, ChatCause.UNSURE)

    async def _take_in(self, updates: list[Incoming]) -> None:
        async with self._service.database.write() as connection:
            now = self._service.clock()
            doubles = await self._double_taps.among(connection, updates, now)
            arrivals, skipped = await self._store(connection, updates, doubles, now)
        self._dispatcher.submit(arrivals)
        for tap in skipped:
            if not (why := self._verdict(tap)):
                self._metrics.updates.labels("double_tap").inc()
            is_told = why or doubles[tap.update_id]
            self._refusals.make(tap, (why or ChatCause.DOUBLE_TAP) if is_told else None)

    async def _store(
        self, connection: Connection, updates: list[Incoming], doubles: Collection[int], now: float
    ) -> tuple[list[Arrival], list[Incoming]]:
        """Returns what is to be handled, and the double or hasty taps that are closed unhandled."""
        guard = self._double_taps
        unwanted = [
            u
            for u in updates
            if u.update_id in doubles or (isinstance(u, Tap) and self._verdict(u))
        ]
        skipped = [
            t for t in unwanted if await inbox.claim(connection, t.update_id, now, inbox.SET_ASIDE)
        ]
        others = (update for update in updates if update not in unwanted)
        arrivals = [Arrival(u.update_id, u.chat_id, u.encode(), now, guard.mark(u)) for u in others]
        if arrivals:
            await inbox.add(connection, arrivals)
        if self._service.database.is_shared:
            # Another worker may have earlier ones from these chats, and they go first.
            arrivals = await inbox.pending(connection, math.inf, {u.chat_id for u in updates})
        return arrivals, skipped

    def _verdict(self, update: Incoming) -> ChatCause | None:
        if update.update_id not in self._verdicts:
            why = None if self._is_within_limits(update) else ChatCause.SLOW_DOWN
            self._verdicts[update.update_id] = why
            if why:
                self._metrics.updates.labels("too_fast").inc()
        return self._verdicts[update.update_id]

    def _is_within_limits(self, update: Incoming) -> bool:
        if isinstance(update, Said):
            return self._commands.allows(update.sent_as or update.sender_id)
        return not isinstance(update, Tap) or self._taps.allows(update.sender_id)
