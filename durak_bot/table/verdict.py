"""Where each player of an ended table stands, and what counts for whom.

Results, totals, ratings and standings all read this, and so do the questions that lead to an end.
"""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum, auto

from durak_bot.rules import Game

from .kinds import StrangersTable, TournamentTable
from .phases import Ended, Playing, Table
from .seats import Standing

# At up to five seats it divides into whole steps, and into whole halves of them for ties.
MOST_POINTS = 24
# A game that breaks off sooner was not really played.
FEWEST_BOUTS = 3


class Fate(StrEnum):
    STAYED = auto()
    GAVE_UP = auto()
    ABSENT = auto()  # away at the end, or kicked for being away
    EXCUSED = auto()

    @property
    def is_forfeit(self) -> bool:
        return self in (Fate.GAVE_UP, Fate.ABSENT)


@dataclass(frozen=True, slots=True)
class Placing:
    fate: Fate
    place: float | None = None  # from 0; those who tie share the mean of their places
    is_fool: bool = False
    is_first_out: bool = False
    is_tallied: bool = False
    is_rated: bool = False
    rewards_others: bool = True  # whether finishing ahead of this seat earns rating
    points: int | None = None  # for a tournament

    def is_ahead_of(self, other: "Placing") -> bool:
        return self.place is not None and other.place is not None and self.place < other.place


Verdict = tuple[Placing, ...]  # by position


def verdict(table: Ended) -> Verdict:
    fates = [_fate(table, position) for position in range(len(table.seats))]
    places = _places(table, fates) if table.outcome.has_result else {}
    first_out = _first_out(table, fates)
    return tuple(
        _placing(table, position, fate, places, position in first_out)
        if position in places
        else Placing(fate)
        for position, fate in enumerate(fates)
    )


def fools_of(judged: Verdict) -> tuple[int, ...]:
    return tuple(position for position, placing in enumerate(judged) if placing.is_fool)


def was_played(game: Game) -> bool:
    return game.is_over or bool(game.out) or game.bout > FEWEST_BOUTS


def is_one_side_left(table: Table, gone: Collection[int]) -> bool:
    """Whether the people who were dealt in have lost all their opponents among people."""
    side, people = table.rules.side, [i for i, seat in enumerate(table.seats) if not seat.level]
    staying = {side(position) for position in people if position not in gone}
    return len(staying) <= 1 and staying != set(map(side, people))


def fools_by_the_cards(
    table: Playing, forfeits: Collection[int], excused: Collection[int]
) -> tuple[int, ...]:
    """Nobody is the fool for losing to a stand-in, and no computer in a quitter's place."""
    side, fools, gone = table.rules.side, table.game.fools, {*forfeits, *excused}
    if not fools or is_one_side_left(table, gone):
        return ()
    last_out = {side(position) for position in table.deal.going_out[-1]} - set(map(side, fools))
    if all(i in gone for i in range(len(table.seats)) if side(i) in last_out):
        return ()
    return tuple(i for i in fools if i not in gone and not (forfeits and table.seats[i].level))


def _fate(table: Ended, position: int) -> Fate:
    outcome = table.outcome
    if position in outcome.forfeits:
        is_kicked = table.seats[position].standing == Standing.KICKED
        return Fate.ABSENT if is_kicked else Fate.GAVE_UP
    if position in outcome.excused:
        return Fate.EXCUSED
    return Fate.ABSENT if position in outcome.absent else Fate.STAYED


def _places(table: Ended, fates: list[Fate]) -> dict[int, float]:
    """A forfeit is below the fool, and partners who stayed share their side's place."""
    outcome = table.outcome
    out_at = {position: n for n, together in enumerate(outcome.going_out) for position in together}

    def lateness(position: int) -> tuple[bool, bool, int]:
        if fates[position].is_forfeit:
            return True, True, 0
        if position in outcome.fools or table.rules.teams:
            return False, position in outcome.fools, 0
        return False, False, out_at.get(position, len(outcome.going_out))

    own = {i: lateness(i) for i, fate in enumerate(fates) if fate != Fate.EXCUSED}
    order = sorted(own.values())
    return {i: order.index(late) + (order.count(late) - 1) / 2 for i, late in own.items()}


def _first_out(table: Ended, fates: list[Fate]) -> list[int]:
    """Where all go out together, nobody is first."""
    for together in table.outcome.going_out:
        if stayed := [position for position in together if fates[position] == Fate.STAYED]:
            return stayed if len(together) < len(fates) else []
    return []


def _placing(
    table: Ended, position: int, fate: Fate, places: dict[int, float], is_first_out: bool
) -> Placing:
    side = table.rules.side
    opponents = {other for other in places if side(other) != side(position)}
    was_contest = table.outcome.was_played and opponents.difference(table.outcome.early)
    counts = fate.is_forfeit or bool(was_contest)
    is_fool = fate.is_forfeit or position in table.outcome.fools
    # Strangers do not choose each other, and have no wall of fools to improve.
    is_tallied = counts or (bool(opponents) and isinstance(table.kind, StrangersTable))
    return Placing(
        fate,
        places[position],
        is_fool,
        is_first_out,
        is_tallied=is_tallied and not table.seats[position].level,
        is_rated=counts and not any(seat.level for seat in table.seats),
        rewards_others=position not in table.outcome.early,
        points=_points(table, places[position], is_fool),
    )


def _points(table: Ended, place: float, is_fool: bool) -> int | None:
    """Evenly from the most down to none, so that a table's size is no advantage."""
    if not (isinstance(table.kind, TournamentTable) and table.kind.is_scored):
        return None
    return 0 if is_fool else round(MOST_POINTS * (1 - place / (len(table.seats) - 1)))
