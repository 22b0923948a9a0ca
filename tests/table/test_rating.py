from dataclasses import replace
from itertools import combinations, pairwise, permutations, product
from random import Random

import pytest

from durak_bot.rules import Rules
from durak_bot.table.rating import Rating, lead_after, rated
from durak_bot.table.verdict import verdict
from tests.table.tables import ended

TEAMS = Rules(teams=True)


def orders_of_finish(count):
    """Every way to cut the seats, in order, into those who go out together."""
    for cuts in product((False, True), repeat=count - 1):
        edges = [0, *(i for i, cut in enumerate(cuts, 1) if cut), count]
        together = tuple(tuple(range(*edge)) for edge in pairwise(edges))
        yield ended(count, together, fools=together[-1] if len(together[-1]) == 1 else ())


def changes(table, before=None, leads=None):
    before = before or [Rating()] * len(table.seats)
    after = rated(before, verdict(table), table.rules, leads or {})
    return [after[i].number - rating.number for i, rating in enumerate(before)]


@pytest.mark.parametrize("count", range(2, 9))
def test_among_newcomers_a_better_place_earns_more_and_a_tie_the_same(count):
    for table in orders_of_finish(count):
        results = zip((placing.place for placing in verdict(table)), changes(table), strict=True)
        for (place, change), (later, its_change) in combinations(results, 2):
            assert change > its_change if place < later else change == its_change


def test_a_duel_of_newcomers_moves_each_by_42():
    assert changes(ended(2, ((0,),), fools=(1,))) == [42, -42]


def test_no_game_moves_a_newcomer_by_more_than_80():
    rng, moves = Random(1), []
    for count in range(2, 9):
        for table in orders_of_finish(count):
            others = [Rating(rng.choice((-10, 25, 60)), sigma=1) for _ in range(count - 1)]
            moves += [
                changes(table, [Rating(), *others])[0],
                changes(table, [*others, Rating()])[-1],
            ]

    assert (min(moves), max(moves)) == (-75, 75)


def test_the_partner_of_a_quitter_does_not_gain_as_the_fool():
    table = ended(4, ((1,), (3,)), fools=(2,), forfeits=(0,), rules=TEAMS)

    assert changes(table) == [-42, 28, -14, 28]


def test_a_fool_does_not_gain_however_many_gave_up():
    assert changes(ended(5, ((0,),), fools=(1,), forfeits=(2, 3, 4))) == [42, 0, -42, -42, -42]


def test_partners_of_unequal_strength_gain_the_same():
    before = [Rating(35), Rating(), Rating(15), Rating()]

    assert changes(ended(4, ((0,), (2,)), fools=(1, 3), rules=TEAMS), before) == [28, -28, 28, -28]


def test_a_quitter_loses_even_to_somebody_far_stronger():
    assert changes(ended(2, forfeits=(1,)), [Rating(90, 1), Rating(0, 1)])[1] == -1


def test_each_further_win_of_a_day_over_one_person_earns_less_and_a_quitter_pays_in_full():
    table, lead, results = ended(2, forfeits=(1,)), 0, []
    for _ in range(25):
        results.append(changes(table, leads={(0, 1): lead, (1, 0): -lead}))
        lead = lead_after(lead, *verdict(table))
    gains, losses = zip(*results, strict=True)

    assert gains[:4] == (42, 28, 19, 12) and sum(gains) <= 3 * 42 + 3
    assert set(losses) == {-42}


def test_the_order_of_a_days_games_favours_nobody():
    for winners in set(permutations((0, 0, 0, 1, 1, 1))):
        lead = total = 0
        for winner in winners:
            table = ended(2, ((winner,),), fools=(1 - winner,))
            total += changes(table, leads={(0, 1): lead, (1, 0): -lead})[0]
            lead = lead_after(lead, *verdict(table))
        assert total == 0


def test_a_rating_has_three_or_four_digits_and_is_provisional_for_ten_games():
    assert [Rating(mu).number for mu in (-1000, 25, 1000)] == [100, 1500, 9999]
    assert [replace(Rating(), games=n).is_provisional for n in (9, 10)] == [True, False]
