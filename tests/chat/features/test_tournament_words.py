import pytest

from durak_bot.chat.features.shortcuts import parse_plan
from durak_bot.table.refusals import Refusal


@pytest.mark.parametrize(
    ("text", "rounds", "wait", "is_transfer"),
    [
        ("", 3, 0, False),
        ("30m transfer", 3, 1800, True),
        ("transfer, 30 Min.", 3, 1800, True),
        ("1h30m 5 rounds", 5, 5400, False),
        ("8h", 3, 8 * 3600, False),
        ("24 transfer 2r", 2, 0, True),
        ("переводной 30 мин 5 туров", 5, 1800, True),
        ("2год перевідний", 3, 7200, True),
    ],
)
def test_a_wait_rounds_and_rules_are_read_as_people_type_them(text, rounds, wait, is_transfer):
    plan = parse_plan(text)

    assert (plan.rounds, plan.wait) == (rounds, wait)
    assert plan.changes.get("transfer", False) == is_transfer and "pace" not in plan.changes


@pytest.mark.parametrize("text", ["30", "1.5h", "1,5h", "20:30", "30 days"])
def test_a_time_that_could_mean_several_things_is_refused(text):
    with pytest.raises(Refusal, match="tournament_word"):
        parse_plan(text)


def test_two_waits_contradict_each_other():
    with pytest.raises(Refusal, match="contradiction"):
        parse_plan("10m 20 min")
