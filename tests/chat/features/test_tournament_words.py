import pytest

from durak_bot.chat.features.plan_words import Draft, parse_plan
from durak_bot.local_time import Day
from durak_bot.service.tournaments.entering import When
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

    assert (plan.rounds, plan.when.wait) == (rounds, wait)
    assert plan.changes.get("transfer", False) == is_transfer and "pace" not in plan.changes


SATURDAY, TOMORROW = Day("weekday", 5), Day("ahead", 1)


@pytest.mark.parametrize(
    ("text", "when"),
    [
        ("saturday 20:00", When(0, SATURDAY, 1200)),
        ("on Sat at 8 p.m.", When(0, SATURDAY, 1200)),
        ("8:30pm saturday, 5 rounds transfer", When(0, SATURDAY, 1230)),
        ("every saturday 20:00", When(0, SATURDAY, 1200, True)),
        ("saturdays 20.00", When(0, SATURDAY, 1200, True)),
        ("завтра 19:30", When(0, TOMORROW, 1170)),
        ("Завтра в 19.10 переводной", When(0, TOMORROW, 1150)),
        ("каждую субботу в 20:00", When(0, SATURDAY, 1200, True)),
        ("щосуботи о 20:00", When(0, SATURDAY, 1200, True)),
        ("у п'ятницю 9:05", When(0, Day("weekday", 4), 545)),
        ("в среду в 8 вечера", When(0, Day("weekday", 2), 1200)),
        ("Jan 5th 7pm 24", When(0, Day("date", 105), 1140)),
        ("5 января 19:00", When(0, Day("date", 105), 1140)),
        ("20:30", When(0, None, 1230)),
        ("12am", When(0, None, 0)),
        ("31.12 20:00", When(0, Day("date", 1231), 1200)),
        ("2027-01-02 20:00 24", When(0, Day("date", 102), 1200)),
        ("in 3d", When(3 * 86_400)),
        ("через 2 дня в 18:00", When(0, Day("ahead", 2), 1080)),
        ("in 1 week weekly", When(7 * 86_400, is_weekly=True)),
    ],
)
def test_a_day_and_time_are_read_in_any_language_and_fit_a_button(text, when):
    plan = parse_plan(text)

    assert plan.when == when
    assert Draft.read(str(plan)) == plan


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "tournament_word") for text in ("30", "1.5h", "1,5h", "01/02 20:00")),
        ("next saturday 20:00", "tournament_word"),
        *((text, "which_time") for text in ("saturday", "saturday 8", "25:00", "20.01", "13pm")),
        ("30 days", "time_too_far"),
        ("30m 20:00", "two_times"),
        ("saturday sunday 20:00", "contradiction"),
        ("19:00 20:00", "contradiction"),
    ],
)
def test_a_time_that_could_mean_several_things_is_asked_about(text, cause):
    with pytest.raises(Refusal, match=cause):
        parse_plan(text)


def test_two_waits_contradict_each_other():
    with pytest.raises(Refusal, match="contradiction"):
        parse_plan("10m 20 min")
