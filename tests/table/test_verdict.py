"""Who stands where, and what counts for whom, however a game ends."""

from dataclasses import replace
from random import Random

import pytest

from durak_bot.rules import Rules, full_deck, parse_cards
from durak_bot.table import departures, flow, starting, timeouts
from durak_bot.table.ending import end
from durak_bot.table.kinds import StrangersTable, TournamentTable
from durak_bot.table.phases import Ended, Status
from durak_bot.table.previews import previews
from durak_bot.table.rating import Rating, rated
from durak_bot.table.seats import Standing
from durak_bot.table.verdict import Fate, Placing, fools_of, verdict
from tests.rules.book import deal, position
from tests.table.tables import NAMES, actor, changing, ended, lobby_of, moved, table_of

ROUND = TournamentTable(1, 1, 3, ends_at=1000)
LATE = replace(position("8H KC", "9H 6D", "QH 7C"), bout=9)


def leave(table, position):
    return departures.leave(table, position + 1, 0, Random(0))


def away(table, *positions):
    for each in positions:
        table = changing(table, each, standing=Standing.AWAY)
    return table


def places(table):
    return [placing.place for placing in verdict(table)]


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (ended(4, ((2,), (0,), (3,)), fools=(1,)), [1, 3, 0, 2]),
        (ended(4, ((0, 2), (3,)), fools=(1,)), [0.5, 3, 0.5, 2]),
        (ended(4, ((0,), (1,), (2, 3))), [0, 1, 2.5, 2.5]),
        (ended(4, ((0,), (1,), (2, 3)), fools=(2,)), [0, 1, 3, 2]),
        (ended(4, ((0,), (1,), (2,)), fools=(3,), forfeits=(0,)), [3, 0, 1, 2]),
        (ended(4, ((1,), (0,), (2,)), (1, 3), rules=Rules(teams=True)), [0.5, 2.5, 0.5, 2.5]),
        (ended(4, ((2,), (0,), (3,)), fools=(1,), excused=(0,)), [None, 2, 0, 1]),
    ],
    ids=["in order", "out together", "a draw", "no draws", "a forfeit", "teams", "excused"],
)
def test_places_follow_the_order_of_going_out(table, expected):
    assert places(table) == expected


def test_giving_up_a_game_of_two_ends_it_and_counts_for_both():
    table = leave(table_of(replace(position("8H KC", "9H"), bout=4)), 1)

    assert table.status == Status.FINISHED and not table.game.is_over
    assert verdict(table) == (
        Placing(Fate.STAYED, 0, is_tallied=True, is_rated=True),
        Placing(Fate.GAVE_UP, 1, is_fool=True, is_tallied=True, is_rated=True),
    )


def test_a_game_given_up_within_three_bouts_counts_only_against_the_quitter():
    stayer, quitter = verdict(leave(table_of(replace(position("8H KC", "9H"), bout=3)), 1))

    assert (stayer.is_tallied, stayer.is_rated) == (False, False)
    assert quitter.is_fool and quitter.is_tallied and quitter.is_rated


def test_a_stranger_who_gives_up_at_once_leaves_a_game_but_no_rating():
    table = table_of(position("8H KC", "9H"), venue=None, kind=StrangersTable())
    stayer, _ = verdict(leave(table, 1))

    assert (stayer.is_tallied, stayer.is_rated) == (True, False)


def test_nobody_is_left_to_play_on_against_a_stand_in():
    table = leave(table_of(position("8H", "9H 6D", "QH 7C")), 2)
    assert table.is_open

    table = moved(table, "0 attack 8H", "1 take", "2 pass")

    assert places(table) == [0, 1, 2] and fools_of(verdict(table)) == (2,)


def test_a_game_with_computers_ends_when_one_person_is_left():
    table = table_of(LATE, names=("Mum", "Dad", None))

    assert fools_of(verdict(leave(table, 1))) == (1,)


def test_a_team_plays_on_while_one_of_it_stays_and_is_lost_when_none_does():
    table = leave(table_of(position("8H", "9H", "QH", "KH", teams=True)), 0)
    assert table.is_open

    assert places(leave(table, 2)) == [2.5, 0.5, 2.5, 0.5]


def test_whoever_is_away_at_the_end_loses_although_the_computer_won():
    table = moved(away(table_of(position("8H", "6D 7D")), 0), "0 attack 8H", "1 take")

    assert table.game.fools == (1,)
    assert [(p.fate, p.place, p.is_fool) for p in verdict(table)] == [
        (Fate.ABSENT, 1, True),
        (Fate.STAYED, 0, False),
    ]


def test_a_kick_comes_to_the_same_as_staying_away():
    table = away(table_of(replace(position("8H KC", "9H"), bout=9)), 1)

    assert verdict(departures.kick(table, actor(1), 1, 0, Random(0))) == verdict(end(table))


def test_those_who_stay_can_spare_somebody_who_is_away_by_stopping():
    table = departures.stop(away(table_of(position("8H KC", "9H")), 1), actor(1))

    assert table.status == Status.CLOSED and places(table) == [None, None]


def test_a_stop_after_a_forfeit_is_a_result_and_its_preview_says_so():
    table = leave(table_of(LATE), 1)
    voted = departures.stop(table, actor(1))
    stopped = departures.stop(voted, actor(3))

    assert stopped.status == Status.FINISHED and places(stopped) == [0.5, 2, 0.5]
    assert previews(table, table.seats[0]).stop == verdict(stopped)


def test_a_game_that_everybody_has_walked_away_from_counts_only_once_somebody_is_out():
    assert places(timeouts.abandon(away(table_of(LATE), 0, 1, 2))) == [None] * 3
    one_out = table_of(position("", "9H 6D", "QH 7C", attacker=1))
    assert places(timeouts.abandon(away(one_out, 1, 2))) == [0, 1.5, 1.5]


def test_a_tournaments_game_that_was_never_touched_does_not_count():
    table = starting.deal(lobby_of(NAMES[:3], kind=ROUND), 0, Random(1))
    for came in (0, 1):
        table = table.with_player(came, may_be_absent=False)

    first, second, no_show = verdict(timeouts.cut_short(table, 0, Random(0)))

    assert no_show == Placing(Fate.EXCUSED)
    assert first.is_rated and second.is_rated and 24 in (first.points, second.points)


def test_blocking_the_bot_over_an_untouched_game_is_excused_and_giving_it_up_is_not():
    table = starting.deal(lobby_of(NAMES[:2], kind=ROUND), 0, Random(1))
    table = table.with_player(0, may_be_absent=False)

    assert verdict(departures.vanish(table, 2, 0, Random(0))) == (
        Placing(Fate.STAYED, 0, points=24),
        Placing(Fate.EXCUSED),
    )
    assert verdict(leave(table, 1))[1].is_fool


def test_the_deal_that_goes_round_for_ever_ends_in_short_steps():
    top = parse_cards("2H 7S 8S 9D 10D JD 9S 10S JS 7D 8D QD 3H QS KS AS KD AD 2C 4S 5D")
    deck = [*top, *(card for card in full_deck(52) if card not in top)]
    table, steps = table_of(deal(deck, 3, Rules(deck_size=52)), kind=ROUND), []

    while not isinstance(table, Ended) and len(steps) < 20:
        before, table = table, timeouts.cut_short(table, 0, Random(0))
        steps.append(table.deal.move_count - before.deal.move_count)

    assert len(steps) > 1 and max(steps) == flow.MOST_MOVES_AT_ONCE
    assert table.game.is_over and table.game.stock and fools_of(verdict(table)) == ()


def test_whoever_is_away_is_spared_when_the_other_gives_up():
    table = leave(away(table_of(replace(position("8H KC", "9H"), bout=9)), 1), 0)

    assert [placing.fate for placing in verdict(table)] == [Fate.GAVE_UP, Fate.EXCUSED]


def test_those_who_are_losing_cannot_take_away_a_place_by_stopping():
    table = table_of(position("", "9H 6D", "QH 7C", attacker=1))

    stopped = departures.stop(departures.stop(table, actor(2)), actor(3))

    assert places(stopped) == [0, 1.5, 1.5] and fools_of(verdict(stopped)) == ()


def test_finishing_ahead_of_somebody_who_left_at_once_earns_nothing():
    table = leave(table_of(position("8H", "9H 6D", "QH 7C")), 2)
    table = moved(table, "0 attack 8H", "1 take", "2 pass")

    first, second, _ = rated([Rating()] * 3, verdict(table), table.rules, {}).values()

    assert first.number - 1500 == 1500 - second.number > 0
