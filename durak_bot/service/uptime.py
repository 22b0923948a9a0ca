"""Keeping count of the time in which players could not reach the bot."""

from durak_bot.store import uptime

from .actions import Service

_RECORD_EVERY_SECONDS = 2.0


class Uptime:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._clock = service.clock
        self._since: float | None = None
        self._last = 0.0
        self._recorded = 0.0

    async def heard(self, longest_silence: float, record_now: bool = False) -> None:
        """The players can be heard, and nothing that they sent is held up on its way.

        A longer silence than that since the last call means that the process was not running.
        """
        if self._clock() - self._last > longest_silence or self._clock.paused_seconds:
            await self.missed()
        now = self._clock()
        if self._since is None:
            self._since, record_now = now, True
        self._last = now
        if record_now or now - self._recorded >= _RECORD_EVERY_SECONDS:
            await self._record(self._since, now)

    async def missed(self) -> None:
        """All time since the players were last heard is lost."""
        since, self._since = self._since, None
        if since is not None and self._last > self._recorded:
            await self._record(since, self._last)
        now = self._clock()
        await self._record(now, now, self._clock.paused_seconds)

    async def _record(self, since: float, until: float, pauses_covered: float = 0.0) -> None:
        try:
            async with self._service.database.write() as connection:
                recorded = await uptime.record(connection, since, until)
        except Exception:
            # No move could have been saved either.
            self._since = None
            raise
        clock = self._clock
        clock.catch_up(recorded.heard_at)
        clock.paused_seconds -= pauses_covered
        clock.lost_seconds = recorded.lost_seconds + clock.paused_seconds
        self._recorded = until
