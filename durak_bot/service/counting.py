"""All that follows from a table's verdict, counted once, in the transaction that stores it."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace

from durak_bot.computer import LEVELS, Level
from durak_bot.store import Connection, levels, tallies
from durak_bot.store.tallies import EVERYWHERE, Tally
from durak_bot.table.clock import Task
from durak_bot.table.ending import end
from durak_bot.table.outcome import FoolCount
from durak_bot.table.phases import Ended, Playing, Table
from durak_bot.table.rating import HeadToHead
from durak_bot.table.verdict import Fate, Verdict, fools_of, verdict

from . import rating


async def count(connection: Connection, before: Table | None, table: Table, day: int) -> Table:
    """Count what is new since `before`. A forfeit is tallied without waiting for the game's end."""
    if not isinstance(before, Playing):
        return await _with_tips(connection, table) if isinstance(table, Playing) else table
    tallied = {position for position, player in enumerate(before.players) if player.is_tallied}
    if isinstance(table, Ended):
        table = await _tally(connection, table, range(len(table.seats)), tallied)
        return await rating.rate(connection, table, day)
    playing = table.as_playing()
    if forfeits := set(playing.forfeits) - tallied:
        await _tally(connection, end(playing), forfeits, tallied)
    for position in forfeits:
        playing = playing.with_player(position, is_tallied=True)
    return playing


async def _with_tips(connection: Connection, table: Playing) -> Playing:
    """Whoever has no game counted yet is guided through this one."""
    experienced = await tallies.who_has_played(connection, table.involvements())
    for position, seat in enumerate(table.seats):
        if seat.person and seat.person.id not in experienced:
            table = table.with_player(position, tips=frozenset(Task))
    return table


async def _tally(
    connection: Connection, table: Ended, positions: Iterable[int], tallied: Collection[int]
) -> Ended:
    """Gives the table with each one's record, this game included."""
    judged, counts, first_beaten = verdict(table), [], []
    due = (i for i in positions if judged[i].is_tallied)
    # One order for all tables, so that two results cannot wait for each other's rows.
    for person_id, position in sorted((p.id, i) for i in due if (p := table.seats[i].person)):
        rows = await _lock(connection, table, person_id)
        if position not in tallied:
            for tally in rows:
                _add_game(tally, table, judged, position)
            await tallies.save(connection, rows)
            results = _against_levels(table, judged, position)
            if level := await _add_levels(connection, person_id, results):
                first_beaten.append((table.seats[position].key, level))
        counts.append((table.seats[position].key, FoolCount(rows[0].fools, rows[0].games)))
    return replace(table, fool_counts=tuple(counts), first_beaten=tuple(first_beaten))


async def _add_levels(
    connection: Connection, person_id: int, results: dict[str, HeadToHead]
) -> Level | None:
    """Gives the highest level that the person had never beaten before."""
    beaten = [level for level in LEVELS if level in results and results[level].ahead]
    before = await levels.of_person(connection, person_id) if beaten else {}
    await levels.add(connection, person_id, results)
    return next((new for new in reversed(beaten) if not before.get(new, HeadToHead()).ahead), None)


def _against_levels(table: Ended, judged: Verdict, position: int) -> dict[str, HeadToHead]:
    """To be ahead of a level is to be ahead of every opponent that plays at it."""
    own, side, rivals = judged[position], table.rules.side, defaultdict(list)
    for other, seat in enumerate(table.seats):
        if seat.level and side(other) != side(position):
            rivals[seat.level].append(judged[other])
    return {
        level: HeadToHead(
            games=1,
            ahead=int(all(map(own.is_ahead_of, placings))),
            behind=int(any(placing.is_ahead_of(own) for placing in placings)),
        )
        for level, placings in rivals.items()
    }


def _chance(table: Ended, judged: Verdict, position: int) -> float:
    """Of being the fool by luck alone. A forfeit's is settled before the result is known."""
    if judged[position].fate.is_forfeit:
        return 1 / len(set(map(table.rules.side, range(len(judged)))))
    return len(fools_of(judged)) / sum(placing.place is not None for placing in judged)


def _add_game(tally: Tally, table: Ended, judged: Verdict, position: int) -> None:
    placing, worn = judged[position], table.outcome.epaulettes
    is_fool = placing.is_fool
    tally.games += 1
    tally.fools += is_fool
    tally.fools_by_chance += _chance(table, judged, position)
    tally.first_out += placing.is_first_out
    tally.forfeits += placing.fate == Fate.GAVE_UP
    tally.epaulettes += worn is not None and worn.position == position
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
