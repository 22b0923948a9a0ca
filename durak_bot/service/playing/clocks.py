"""Clocks start on a front end's word, and are looked at when a deadline comes."""

import logging
from collections.abc import Mapping
from dataclasses import replace

from durak_bot.store import turns
from durak_bot.table import passing, timeouts
from durak_bot.table.clock import PlayTime, Shown
from durak_bot.table.kinds import TournamentTable
from durak_bot.table.phases import Playing, Table

from ..actions import action
from ..work import Work

log = logging.getLogger(__name__)


@action
async def report_shown(work: Work, shown: Mapping[tuple[int, int], Shown]) -> None:
    """These seats, by table and seat key, have been shown their turns: their clocks may run.

    It locks no table, so a front end can report many at once. The first report of a turn counts.
    """
    if shown:
        await turns.record(work.connection, shown)


@action
async def hold(work: Work, table_id: int, key: int, shown: Shown, since: PlayTime) -> None:
    """The seat lost sight of this turn at `since`. Its clock stands until it is shown anew."""
    await turns.record(work.connection, {(table_id, key): shown})
    table = (await up_to_date(work, table_id)).as_playing()
    seat = table.seat_by_key(key)
    if table.has_clock and (turn := table.turn_of(seat)) and turn.id == shown.turn_id:
        await work.save(timeouts.pause(table, table.position(seat), since))


@action
async def check(work: Work, table_id: int, heard_until: PlayTime) -> None:
    """Act on the deadlines that had passed at `heard_until`, a play time up to which all that
    the players did is known to be handled.
    """
    table = await up_to_date(work, table_id)
    if not table.is_open:
        return
    if heard_until >= work.timing.closes_at(table):
        table = timeouts.abandon(table)
    elif isinstance(table.kind, TournamentTable) and heard_until >= table.kind.ends_at:
        table = timeouts.cut_short(table.as_playing(), work.play_time, work.rng)
    elif heard_until >= work.timing.offers_computer_at(table):
        table = replace(table.as_lobby(), offers_computer=True)
    elif isinstance(before := table, Playing):
        limits = work.timing.limits(table.pace)
        table = timeouts.check(before, limits, heard_until, work.play_time, work.rng)
        if table.game != before.game:
            log.info("table=%d a player ran out of time", table.id)
    # Saved even if nothing has changed: the next deadline is worked out afresh.
    await work.save(table)


@action
async def pass_for_somebody(work: Work, table_id: int) -> None:
    table = await work.table(table_id)
    if isinstance(table, Playing) and passing.next_at(table) <= work.play_time:
        await work.save(passing.make_next(table, work.play_time, work.rng))


async def up_to_date(work: Work, table_id: int) -> Table:
    """The table, locked, with the clocks running of all who have been shown their turn."""
    table = await work.table(table_id)
    if isinstance(table, Playing) and timeouts.has_standing_clock(table):
        shown = await turns.of_table(work.connection, table_id)
        return timeouts.start_clocks(table, shown, work.play_time)
    return table
