"""Dropping what is no longer needed."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from durak_bot.store import (
    StoreUnavailable,
    calls,
    inbox,
    leads,
    puzzles,
    tables,
    tournaments,
    usage,
)

from .actions import Service
from .coaching.puzzles import in_groups
from .scheduling import Job

PRUNE_EVERY_SECONDS = 600.0
# Telegram repeats an update for a day at most.
UPDATE_MEMORY_SECONDS = 2 * 24 * 3600.0
# For so long, an ended game can still tell of its rematch, or catch up where it was refused.
SHOWING_SECONDS = 2 * 24 * 3600.0
CALL_MEMORY_SECONDS = 24 * 3600.0
MARK_SECONDS = 60.0
PRUNE_BATCH = 2000


@dataclass(frozen=True)
class Scrub(Job):
    """Takes what was erased out of the database's files."""

    kind = "scrub"


async def prune(service: Service, batch: int = PRUNE_BATCH) -> None:
    """Drop what showed the settled tables, and the ids of old actions, in short transactions."""
    async with service.database.write() as connection:
        await tables.prune(connection, service.clock() - SHOWING_SECONDS)
        await tournaments.archive(connection, service.clock() - SHOWING_SECONDS)
        await calls.prune(connection, service.clock() - CALL_MEMORY_SECONDS)
        await leads.prune(connection, usage.day_of(service.clock.to_wall(service.clock())))
        await puzzles.prune(connection, in_groups(service.clock))
        await inbox.drop_marks(connection, service.clock() - MARK_SECONDS)
    before, pruned = service.clock() - UPDATE_MEMORY_SECONDS, batch
    while pruned == batch:
        async with service.database.write() as connection:
            pruned = await inbox.prune(connection, before, batch)
    await service.database.scrub()


async def prune_for_ever(service: Service) -> None:
    while True:
        with suppress(StoreUnavailable):
            await prune(service)
        await asyncio.sleep(PRUNE_EVERY_SECONDS)
