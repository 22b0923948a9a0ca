"""Leaving, kicking and stopping, in a lobby or a game."""

from durak_bot.table import departures
from durak_bot.table.phases import Playing, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor, require_host
from durak_bot.table.seats import Seat

from .. import visits
from ..actions import action
from ..work import Work


@action
async def leave(work: Work, actor: Actor, table_id: int, may_forfeit: bool) -> Table:
    """Without `may_forfeit`, a late request to leave a lobby cannot give up its game."""
    table = await visits.reach(work, actor, table_id)
    if isinstance(table, Playing) and not may_forfeit:
        raise Refusal(Cause.LEAVE_BY_MENU)
    return await work.save(departures.leave(table, actor.person.id, work.play_time, work.rng))


@action
async def check_host(work: Work, actor: Actor, table_id: int) -> Table:
    """Refuses whoever may not kick at this table."""
    table = await visits.reach(work, actor, table_id)
    table.require_open()
    require_host(table, actor)
    return table


@action
async def kick(work: Work, actor: Actor, table_id: int, key: int) -> Seat:
    """Returns the seat as it was."""
    table = await visits.reach(work, actor, table_id)
    await work.save(departures.kick(table, actor, key, work.play_time, work.rng))
    return table.seat_by_key(key)


@action
async def stop(work: Work, actor: Actor, table_id: int) -> Table:
    """The table stays open if this was the first of two votes."""
    return await work.save(departures.stop(await visits.reach(work, actor, table_id), actor))


@action
async def keep_playing(work: Work, actor: Actor, table_id: int) -> Table:
    table = await visits.reach(work, actor, table_id)
    kept = departures.keep_playing(table, actor.person.id)
    return table if kept == table else await work.save(kept)
