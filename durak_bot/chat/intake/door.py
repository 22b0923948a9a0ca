"""The one way in for updates, whether polled or pushed."""

import json
import logging
import math
from collections.abc import Sequence

from durak_bot.chat.metrics import ChatMetrics
from durak_bot.service.work import Service
from durak_bot.store import StoreUnavailable, inbox
from durak_bot.store.inbox import Arrival

from .apologies import Apologies
from .dispatcher import Dispatcher
from .sifting import Sifted
from .throttle import COMMAND_BURST, COMMANDS_PER_SECOND, Throttle

log = logging.getLogger(__name__)

VERDICTS_KEPT = 1000


class Door:
    def __init__(
        self,
        service: Service,
        dispatcher: Dispatcher,
        apologies: Apologies,
        taps: Throttle,
        metrics: ChatMetrics,
    ) -> None:
        self._service = service
        self._dispatcher = dispatcher
        self._apologies = apologies
        self._taps = taps
        self._commands = Throttle(COMMANDS_PER_SECOND, COMMAND_BURST)
        self._metrics = metrics
        # Whether each recent update was let in. One that comes again is not judged again.
        self._verdicts: dict[int, bool] = {}

    async def admit(self, updates: Sequence[Sifted]) -> None:
        """Store the updates and queue them. They may be confirmed unless this raises."""
        await self._dispatcher.room()
        if not (admitted := [update for update in updates if self._is_let_in(update)]):
            return
        now = self._service.clock()
        arrivals = [Arrival(u.update_id, u.chat_id, json.dumps(u.update), now) for u in admitted]
        try:
            async with self._service.database.write() as connection:
                await inbox.add(connection, arrivals)
                if self._service.database.is_shared:
                    # Another worker may have earlier ones from these chats, and they go first.
                    chat_ids = {arrival.chat_id for arrival in arrivals}
                    arrivals = await inbox.pending(connection, math.inf, chat_ids)
        except StoreUnavailable as error:
            log.error("Updates cannot be stored: %s", error)
            for update in admitted:
                self._verdicts[update.update_id] = not self._apologies.make(
                    update.update, "try-again"
                )
            # Whoever was told to try again must not have the first try played later.
            if any(self._verdicts[update.update_id] for update in admitted):
                raise
        else:
            self._dispatcher.submit(arrivals)

    def _is_let_in(self, sifted: Sifted) -> bool:
        if sifted.update_id not in self._verdicts:
            if len(self._verdicts) >= VERDICTS_KEPT:
                del self._verdicts[next(iter(self._verdicts))]
            self._verdicts[sifted.update_id] = self._is_within_limits(sifted)
            if not self._verdicts[sifted.update_id]:
                self._metrics.updates.labels("too_fast").inc()
                self._apologies.make(sifted.update, "slow-down")
        return self._verdicts[sifted.update_id]

    def _is_within_limits(self, sifted: Sifted) -> bool:
        if tap := sifted.update.get("callback_query"):
            return self._taps.allows(tap["from"]["id"])
        message = sifted.update.get("message", {})
        if "text" not in message:
            return True
        return self._commands.allows(message.get("sender_chat", message["from"])["id"])
