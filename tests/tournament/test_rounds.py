from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from durak_bot.rules import Rules
from durak_bot.table.clock import Pace
from durak_bot.table.kinds import TournamentTable
from durak_bot.table.refusals import Cause
from durak_bot.table.seats import Person
from durak_bot.table.verdict import MOST_POINTS, verdict
from durak_bot.tournament import entering, rounds
from durak_bot.tournament.standings import duraks, medallists, standings
from durak_bot.tournament.state import Entrant, Now, Tournament
from tests.table.tables import FAMILY, ended, refusal


def entrants(*scores):
    """Each score is points, or points, games and times the fool."""
    made = []
    for key, score in enumerate(scores):
        got, games, fools = score if isinstance(score, tuple) else (score, 1, 0)
        made.append(Entrant(key, Person(key + 1, f"P{key}"), points=got, games=games, fools=fools))
    return tuple(made)


def tournament_of(*scores):
    usual = {"venue": FAMILY, "rules": Rules(), "pace": Pace.NORMAL, "rounds": 3, "wait": 0}
    return Tournament(**usual, since=0, entrants=entrants(*scores))


def points(table):
    judged = verdict(replace(table, kind=TournamentTable(1, 1, 3, ends_at=0)))
    return {i: placing.points for i, placing in enumerate(judged) if placing.points is not None}


@pytest.mark.parametrize("most_seats", [4, 6, 8])
def test_everybody_is_seated_once_at_tables_of_near_equal_size_by_standing(most_seats):
    for count in range(2, 65):
        tables = rounds.seating(entrants(*range(count)), most_seats, Random(count))

        sizes = [len(table) for table in tables]
        assert max(sizes) - min(sizes) <= 1 and min(count, 3 if count > 5 else 2) <= min(sizes)
        assert max(sizes) <= min(most_seats, 5)
        by_table = [sorted((entrant.points for entrant in table), reverse=True) for table in tables]
        assert [got for table in by_table for got in table] == list(range(count))[::-1]


@pytest.mark.parametrize("count", [2, 3, 4, 5])
def test_a_table_of_any_size_gives_the_same_mean_from_the_most_down_to_none(count):
    in_order = ended(count, going_out=tuple((i,) for i in range(count - 1)), fools=(count - 1,))
    all_together = ended(count, going_out=(tuple(range(count - 1)),), fools=(count - 1,))
    drawn = ended(count, going_out=(tuple(range(count)),))

    assert (points(in_order)[0], points(in_order)[count - 1]) == (MOST_POINTS, 0)
    for table in (in_order, all_together, drawn):
        assert fmean(points(table).values()) == MOST_POINTS / 2


def test_neither_a_forfeit_nor_the_fool_gets_a_point():
    finished = ended(4, going_out=((0,), (1,), (2,)), fools=(3,), forfeits=(0, 1))

    assert points(finished) == {2: 24, 3: 0, 0: 0, 1: 0}
    assert points(ended(4, forfeits=(1,), excused=(0, 2, 3), closure="idle")) == {1: 0}


def test_equal_points_share_a_place():
    assert [(place, e.key) for place, e in standings(tournament_of(8, 24, 24, 0))] == [
        (1, 1),
        (1, 2),
        (3, 0),
        (4, 3),
    ]


def test_the_durak_of_the_evening_was_the_fool_most_often_and_cannot_leave_that_behind():
    tournament = tournament_of((0, 1, 1), (24, 3, 2), (16, 3, 2), (40, 3, 0))

    assert [e.key for e in duraks(entering.leave(tournament, 3).entrants)] == [2]
    assert duraks(tournament_of(12, 12).entrants) == []


def test_the_podium_and_the_title_honour_every_tie():
    tournament = tournament_of(24, 16, 8, (0, 1, 1), 24, 16, 8, (0, 1, 1))

    assert medallists(tournament) == standings(tournament)[:4]
    assert [place for place, _ in medallists(tournament)] == [1, 1, 3, 3]
    assert [entrant.key for entrant in duraks(tournament.entrants)] == [3, 7]


def test_no_medal_goes_to_somebody_without_a_point():
    assert [entrant.key for _, entrant in medallists(tournament_of(24, 0, 0, 0))] == [0]


def test_one_too_many_and_whoever_comes_in_the_last_round_are_refused():
    newcomer = Person(999, "Zoe")

    assert (
        refusal(entering.enter, tournament_of(*[0] * 256), newcomer, Now(0, 0))
        == Cause.TOURNAMENT_FULL
    )
    assert (
        refusal(entering.enter, replace(tournament_of(0), round=3), newcomer, Now(0, 0))
        == Cause.LAST_ROUND
    )
