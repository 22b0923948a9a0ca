"""Seating a round, and what its games do to the standings."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, pairwise
from random import Random

from durak_bot.local_time import UTC, month_of
from durak_bot.table.clock import PlayTime
from durak_bot.table.kinds import TournamentTable
from durak_bot.table.phases import Ended, Playing, Table
from durak_bot.table.seats import Standing
from durak_bot.table.verdict import verdict

from .entering import without_no_shows
from .state import Attendance, Entrant, Now, Stage, Tournament

BEST_TABLE_SIZE = 4


def seating(entrants: Sequence[Entrant], most_seats: int, rng: Random) -> list[list[Entrant]]:
    """Tables of near-equal size, by standing. Lots break ties and give the order at a table."""
    ranked = sorted(rng.sample(entrants, len(entrants)), key=lambda entrant: -entrant.points)
    count = max(round(len(ranked) / BEST_TABLE_SIZE), math.ceil(len(ranked) / most_seats))
    size, larger = divmod(len(ranked), count)
    edges = accumulate((size + (table < larger) for table in range(count)), initial=0)
    return [rng.sample(ranked[start:end], end - start) for start, end in pairwise(edges)]


def begin(
    tournament: Tournament, table_ids: Mapping[int, int], busy: Collection[int], now: Now
) -> Tournament:
    """The next round has been dealt. Entrants are named by key."""
    if not tournament.round:
        season = month_of(tournament.zone or UTC, now.wall)
        tournament = replace(without_no_shows(tournament), season=season)
        tournament = tournament.with_plan(starts_at=now.wall)
    numbers = {table_id: n for n, table_id in enumerate(sorted(set(table_ids.values())), 1)}
    entrants = tuple(
        replace(
            entrant,
            table_id=table_ids.get(entrant.key),
            table_number=numbers.get(table_ids.get(entrant.key, 0), 0),
            was_busy=entrant.key in busy,
        )
        for entrant in tournament.entrants
    )
    return replace(
        tournament, stage=Stage.ROUND, round=tournament.round + 1, since=now.play, entrants=entrants
    )


def follow(tournament: Tournament, before: Playing, table: Table, now: PlayTime) -> Tournament:
    """Take note of a forfeit at one of its tables, or of that table's end."""
    by_key = {entrant.key: entrant for entrant in tournament.entrants}
    for position, seat in enumerate(table.seats):
        entrant = by_key[seat.key]
        if entrant.is_in and position in set(table.forfeits) - set(before.forfeits):
            entrant = replace(entrant, attendance=Attendance.LEFT)
        if isinstance(table, Ended):
            entrant = _scored(entrant, table, position)
        tournament = tournament.with_entrant(entrant)
    return tournament if tournament.tables else close(tournament, now)


def as_it_stands(table: Table, tournament: Tournament) -> Table:
    """A round's table, knowing which of its players have a next round."""
    if not isinstance(kind := table.kind, TournamentTable) or kind.tournament_id != tournament.id:
        return table
    staying = {entrant.key for entrant in tournament.attending}
    kind = replace(
        kind,
        is_scored=kind.is_scored and (tournament.is_open or not table.is_open),
        is_final=not tournament.is_open,
        leaving=tuple(seat.key for seat in table.seats if seat.key not in staying),
    )
    return replace(table, kind=kind)


def close(tournament: Tournament, now: PlayTime) -> Tournament:
    """The round is over, whatever has become of its tables."""
    if tournament.round == tournament.rounds:
        return tournament.finished("played")
    entrants = tuple(
        replace(e, table_id=None, table_number=0, was_busy=False) for e in tournament.entrants
    )
    return replace(tournament, stage=Stage.BREAK, since=now, entrants=entrants)


def _scored(entrant: Entrant, table: Ended, position: int) -> Entrant:
    entrant = replace(entrant, table_id=None)
    if entrant.is_in and table.seats[position].standing == Standing.AWAY:
        entrant = replace(entrant, attendance=Attendance.DROPPED)
    placing = verdict(table)[position]
    if placing.points is None:
        return entrant
    return replace(
        entrant,
        points=entrant.points + placing.points,
        games=entrant.games + 1,
        fools=entrant.fools + placing.is_fool,
    )
