"""Keeping count of the time in which players could not reach the bot."""

from durak_bot.store import uptime

from .work import Service

# Intake reports far more often, so a longer silence means that the process was not running.
LONGEST_SILENCE_SECONDS = 30.0
_RECORD_EVERY_SECONDS = 2.0


class Hearing:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._since: float | None = None
        self._last = 0.0
        self._recorded = 0.0

    async def heard(self, record_now: bool = False) -> None:
        """Telegram has just been reached, and has nothing that it failed to hand over."""
        now = self._service.clock()
        if now - self._last > LONGEST_SILENCE_SECONDS:
            await self.missed()
        if self._since is None:
            self._since, record_now = now, True
        self._last = now
        if record_now or now - self._recorded >= _RECORD_EVERY_SECONDS:
            await self._record(self._since, now)

    async def missed(self) -> None:
        """All time since Telegram was last reached is lost."""
        since, self._since = self._since, None
        if since is not None and self._last > self._recorded:
            await self._record(since, self._last)
        now = self._service.clock()
        await self._record(now, now)

    async def _record(self, since: float, until: float) -> None:
        try:
            async with self._service.database.write() as connection:
                lost = await uptime.record(connection, since, until)
        except Exception:
            # No move could have been saved either.
            self._since = None
            raise
        self._service.lost_seconds, self._recorded = lost, until
