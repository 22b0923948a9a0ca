"""All that follows from a table's outcome, counted once, in the transaction that stores it."""

from dataclasses import replace
from typing import TypeVar, cast

from durak_bot.store import Connection, tallies, usage
from durak_bot.store.tallies import EVERYWHERE, Tally
from durak_bot.table.clock import Task
from durak_bot.table.outcome import FoolCount
from durak_bot.table.phases import Ended, Playing, Status, Table

from . import rating

_Phase = TypeVar("_Phase", bound=Table)


async def count(connection: Connection, before: Table | None, table: _Phase, day: int) -> _Phase:
    """Count what is new since `before`. A forfeit does not wait for the game's end."""
    if isinstance(table, Playing) and not isinstance(before, Playing):
        return cast(_Phase, await _with_tips(connection, table))
    if before is None or not before.is_open:
        return table
    for position in set(table.forfeits).difference(before.forfeits):
        if person := table.seats[position].person:
            await _count_forfeit(connection, table, person.id)
    return (
        cast(_Phase, await _count_end(connection, table, day))
        if isinstance(table, Ended)
        else table
    )


async def _count_end(connection: Connection, table: Ended, day: int) -> Ended:
    if table.status == Status.FINISHED:
        table = replace(table, fool_counts=await _count_game(connection, table))
    if rating.is_rated(table):
        table = await rating.rate(connection, table, usage.month_of(day))
    return table


async def _with_tips(connection: Connection, table: Playing) -> Playing:
    """Whoever has no game counted yet is guided through this one."""
    experienced = await tallies.who_has_played(connection, table.involvements())
    for position, seat in enumerate(table.seats):
        if seat.person and seat.person.id not in experienced:
            table = table.with_player(position, tips=frozenset(Task))
    return table


async def _count_game(connection: Connection, table: Ended) -> tuple[tuple[int, FoolCount], ...]:
    """For the people who stayed to its end. Those who gave up have been counted already."""
    outcome, players, counts = table.outcome, len(table.seats), []
    # Where all go out together, nobody is first.
    first_out = next((seats for seats in outcome.going_out[:1] if len(seats) < players), ())
    decorated = outcome.epaulettes and outcome.epaulettes.position
    # One order for all tables, so that two results cannot wait for each other's rows.
    for person_id, position in sorted(
        (s.person.id, i) for i, s in enumerate(table.seats) if s.person
    ):
        seat = table.seats[position]
        if not (seat.is_present or position in outcome.forfeits):
            continue
        rows = await _lock(connection, table, person_id)
        if seat.is_present:
            for tally in rows:
                _add_game(tally, position in outcome.fools, len(outcome.fools) / players)
                tally.first_out += position in first_out
                tally.epaulettes += position == decorated
            await tallies.save(connection, rows)
        counts.append((seat.key, FoolCount(rows[0].fools, rows[0].games)))
    return tuple(counts)


async def _count_forfeit(connection: Connection, table: Table, person_id: int) -> None:
    """As a game lost, whatever the computer then makes of the cards."""
    sides = {table.rules.side(position) for position in range(len(table.seats))}
    rows = await _lock(connection, table, person_id)
    for tally in rows:
        _add_game(tally, is_fool=True, chance=1 / len(sides))
        tally.forfeits += 1
    await tallies.save(connection, rows)


def _add_game(tally: Tally, is_fool: bool, chance: float) -> None:
    tally.games += 1
    tally.fools += is_fool
    tally.fools_by_chance += chance
    tally.streak = min(tally.streak, 0) - 1 if is_fool else max(tally.streak, 0) + 1
    tally.best_streak = max(tally.best_streak, tally.streak)
    tally.worst_streak = max(tally.worst_streak, -tally.streak)


async def _lock(connection: Connection, table: Table, person_id: int) -> list[Tally]:
    """The person's tally at such tables, then their tally everywhere."""
    with_computers = any(seat.level for seat in table.seats)
    here = table.venue.group_id if table.venue else person_id
    return [
        await tallies.lock(connection, where, person_id, with_computers)
        for where in (here, EVERYWHERE)
    ]
