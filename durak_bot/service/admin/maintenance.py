"""Letting the games run out before the bot is stopped."""

from collections.abc import Callable

from durak_bot.store import access, tables
from durak_bot.table.ending import end
from durak_bot.table.phases import Lobby, Status

from ..actions import action
from ..scheduling import Job
from ..work import Work

LOOK_SECONDS = 2.0
LOBBIES_AT_ONCE = 20


@action
async def switch(work: Work, is_on: bool | None, watch: Callable[[float], Job]) -> bool:
    """With None, to the other state. Given the time, `watch` makes a job that is to `wind_down`."""
    if is_on is None:
        is_on = await access.maintenance_since(work.connection) is None
    await access.set_maintenance(work.connection, work.real_time if is_on else None)
    if is_on:
        await work.defer(watch(work.real_time))
    return is_on


@action
async def wind_down(work: Work, since: float, again: Job) -> int | None:
    """Close the lobbies. Once no game is being played, gives the number that lie idle."""
    if await access.maintenance_since(work.connection) != since:
        return None
    lobbies = [table_id for table_id, _ in await tables.with_status(work.connection, Status.LOBBY)]
    for table in await work.tables(lobbies[:LOBBIES_AT_ONCE]):
        if isinstance(table, Lobby):
            await work.save(end(table, "stopped"))
    games = await tables.with_status(work.connection, Status.PLAYING)
    # A game against the computer has no clock, and may lie for days.
    is_played = any(work.real_time - at < work.timing.idle_table for _, at in games)
    if is_played or len(lobbies) > LOBBIES_AT_ONCE:
        await work.defer(again, LOOK_SECONDS if is_played else 0)
        return None
    return len(games)
