"""Dropping what is no longer needed."""

import asyncio
from contextlib import suppress

from durak_bot.store import StoreUnavailable, inbox, screens

from .work import Service

PRUNE_EVERY_SECONDS = 600.0
# Telegram repeats an update for a day at most.
UPDATE_MEMORY_SECONDS = 2 * 24 * 3600.0
PRUNE_BATCH = 2000


async def prune(service: Service) -> None:
    """Drop the screens of settled tables and the ids of old updates, in short transactions."""
    async with service.database.write() as connection:
        await screens.prune(connection)
    before, pruned = service.clock() - UPDATE_MEMORY_SECONDS, PRUNE_BATCH
    while pruned == PRUNE_BATCH:
        async with service.database.write() as connection:
            pruned = await inbox.prune(connection, before, PRUNE_BATCH)


async def prune_for_ever(service: Service) -> None:
    while True:
        with suppress(StoreUnavailable):
            await prune(service)
        await asyncio.sleep(PRUNE_EVERY_SECONDS)
