"""All that follows from a table's outcome, counted once, in the transaction that stores it."""

from dataclasses import replace
from typing import TypeVar

from durak_bot.store import Connection, tallies
from durak_bot.store.tallies import EVERYWHERE, Tally
from durak_bot.table.outcome import FoolCount
from durak_bot.table.phases import Ended, Status, Table

_Phase = TypeVar("_Phase", bound=Table)


async def count(connection: Connection, before: Table | None, table: _Phase) -> _Phase:
    """Count what is new since `before`. A forfeit does not wait for the game's end."""
    if before is None or not before.is_open:
        return table
    for position in set(table.forfeits).difference(before.forfeits):
        if person := table.seats[position].person:
            await _count_forfeit(connection, table, person.id)
    if isinstance(table, Ended) and table.status == Status.FINISHED:
        return replace(table, fool_counts=await _count_game(connection, table))
    return table


async def _count_game(connection: Connection, table: Ended) -> tuple[tuple[int, FoolCount], ...]:
    """For the people who stayed to its end."""
    outcome, players, counts = table.outcome, len(table.seats), []
    # Where all go out together, nobody is first.
    first_out = next((seats for seats in outcome.going_out[:1] if len(seats) < players), ())
    # One order for all tables, so that two results cannot wait for each other's rows.
    for person_id, seat in sorted((s.person.id, s) for s in table.people if s.person):
        rows = await _lock(connection, table, person_id)
        is_fool = table.position(seat) in outcome.fools
        for tally in rows:
            tally.games += 1
            tally.fools += is_fool
            tally.fools_by_chance += len(outcome.fools) / players
            tally.first_out += table.position(seat) in first_out
            tally.streak = min(tally.streak, 0) - 1 if is_fool else max(tally.streak, 0) + 1
            tally.best_streak = max(tally.best_streak, tally.streak)
            tally.worst_streak = max(tally.worst_streak, -tally.streak)
        await tallies.save(connection, rows)
        counts.append((seat.key, FoolCount(rows[0].fools, rows[0].games)))
    return tuple(counts)


async def _count_forfeit(connection: Connection, table: Table, person_id: int) -> None:
    rows = await _lock(connection, table, person_id)
    for tally in rows:
        tally.forfeits += 1
        tally.streak = min(tally.streak, 0)
    await tallies.save(connection, rows)


async def _lock(connection: Connection, table: Table, person_id: int) -> list[Tally]:
    """The person's tally at such tables, then their tally everywhere."""
    with_computers = any(seat.level for seat in table.seats)
    here = table.venue.group_id if table.venue else person_id
    return [
        await tallies.lock(connection, where, person_id, with_computers)
        for where in (here, EVERYWHERE)
    ]
