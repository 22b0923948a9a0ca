from random import Random

import pytest

from durak_bot.rules import parse_move
from durak_bot.table import moves, passing
from durak_bot.table.outcome import Outcome
from durak_bot.table.refusals import Cause
from durak_bot.table.seats import Person, Standing
from tests.rules import book
from tests.rules.book import position
from tests.table.tables import LIMITS, changing, refusal, table_of


def play(table, *lines):
    for line in lines:
        seat, move = line.split(maxsplit=1)
        seen = len(table.game.table_cards)
        table = moves.play(table, int(seat), table.game.bout, seen, parse_move(move), 0, Random(0))
        if table.is_open:
            table = passing.schedule(table, 0, LIMITS, 0, Random(0))
    return table


def tasks(table):
    return [player.turn and player.turn.task for player in table.players]


def test_whoever_has_nothing_to_throw_in_is_passed_for():
    table = table_of(position("8H KC", "9H 6D", "8D QH"), auto_pass=True)

    table = play(table, "0 attack 8H", "1 beat 8H 9H")

    assert tasks(table) == [None, None, "throw_in"]
    assert table.deal.unlogged[-1] == (0, parse_move("pass"), False)


def test_nobody_is_asked_again_about_a_card_that_they_passed_on_until_the_defender_takes():
    table = table_of(position("8H 8D KC", "9H 10C 6D 7D", "8C 9D QH"), auto_pass=True)
    table = play(table, "0 attack 8H", "1 beat 8H 9H", "0 pass", "2 attack 8C", "1 beat 8C 10C")
    assert tasks(table) == [None, None, "throw_in"]

    assert tasks(play(table, "2 attack 9D", "1 take")) == ["throw_in", None, None]


def test_the_outcome_has_the_order_of_going_out_and_the_fool():
    table = table_of(position("8H", "9H", "6C", "7D KD"), auto_pass=True)

    table = play(table, "0 attack 8H", "1 beat 8H 9H", "2 attack 6C", "3 take")

    assert table.outcome == Outcome(going_out=((0, 1), (2,)), fools=(3,), epaulettes=(3, 1))


def test_computers_finish_the_game_once_no_person_holds_cards():
    table = table_of(position("8H", "9H 6D", "QH 7C"), ["Mum", None, None], auto_pass=True)
    table = play(table, "0 attack 8H", "1 beat 8H 9H")
    assert table.status == "finished"


@pytest.mark.parametrize(
    ("bout", "seen", "move", "why"),
    [
        (2, 1, "take", Cause.BOUT_OVER),
        (1, 0, "take", Cause.TABLE_CHANGED),
        (1, 1, "beat 8H 6D", Cause.STALE),
    ],
)
def test_a_move_for_another_position_is_refused(bout, seen, move, why):
    table = table_of(book.play(position("8H KC", "9H 6D"), "0 attack 8H"))
    assert refusal(moves.play, table, 1, bout, seen, parse_move(move), 0, Random(0)) == why


def test_an_absent_player_must_come_back_before_moving():
    table = changing(table_of(position("8H KC", "9H 6D")), 0, standing=Standing.AWAY)
    assert refusal(play, table, "0 attack 8H") == Cause.YOU_ARE_AWAY

    assert tasks(play(moves.come_back(table, 0, 0, Random(0)), "0 attack 8H")) == [None, "defend"]


@pytest.mark.parametrize(("person_id", "why"), [(9, Cause.NOT_YOUR_TABLE), (1, Cause.YOU_LEFT)])
def test_only_a_player_who_is_still_there_can_act(person_id, why):
    table = changing(table_of(position("8H", "9H", "QH")), 0, standing=Standing.LEFT)
    assert refusal(moves.attend, table, Person(person_id, "Eve"), 0) == why


def test_a_throw_in_does_not_go_to_a_defender_who_came_later():
    table = table_of(
        position("8H 8D KC", "8C 9H 6D", "QH JH 10H", transfer=True, throw_in="anyone")
    )
    table = play(table, "0 attack 8H", "1 transfer 8C")
    throw_in = parse_move("attack 8D")

    assert refusal(moves.play, table, 0, 1, 1, throw_in, 0, Random(0)) == Cause.TABLE_CHANGED
    assert len(moves.play(table, 0, 1, 2, throw_in, 0, Random(0)).game.table) == 3
