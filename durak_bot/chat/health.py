"""Whether the bot is doing its work."""

import asyncio

from durak_bot.service.actions import Service
from durak_bot.store import StoreUnavailable, inbox, uptime

from .intake.source import Source
from .sending.election import SenderElection

DATABASE_SECONDS = 5.0


async def problems(
    service: Service, source: Source, election: SenderElection, stuck_after: float
) -> list[str]:
    found = []
    then = service.clock() - stuck_after
    try:
        # A real write, since a database that is locked or full can still be read.
        async with asyncio.timeout(DATABASE_SECONDS), service.database.write() as connection:
            await uptime.probe(connection)
            oldest = await inbox.oldest_pending(connection)
        if oldest is not None and oldest < then:
            found.append("intake: an update has waited over a minute to be handled")
    except (StoreUnavailable, TimeoutError):
        found.append("database: it is full, locked or out of reach")
    if source.heard_at < then:
        found.append("intake: no updates could be fetched for over a minute")
    if election.is_stuck(stuck_after):
        found.append("sender: nothing could be sent for over a minute")
    return found
