from datetime import datetime

import pytest

from durak_bot import local_time
from durak_bot.local_time import Day

KYIV = "Europe/Kyiv"


def at(text):
    return datetime.fromisoformat(text).timestamp()


@pytest.mark.parametrize(
    ("now", "day", "minute", "expected", "oddity"),
    [
        ("2027-03-27T19:00+02", Day("weekday", 5), 1200, "2027-03-27T20:00+02", None),
        ("2027-03-27T20:00+02", Day("weekday", 5), 1200, "2027-04-03T20:00+03", None),
        ("2027-03-27T12:00+02", Day("ahead", 1), 210, "2027-03-28T04:30+03", "skipped"),
        ("2027-10-30T12:00+03", Day("ahead", 1), 210, "2027-10-31T03:30+03", "repeated"),
        ("2026-12-31T23:00Z", Day("ahead", 0), 1200, "2027-01-01T20:00+02", None),
        ("2026-12-30T12:00Z", Day("date", 102), 1200, "2027-01-02T20:00+02", None),
    ],
)
def test_a_day_and_time_are_read_by_the_groups_clock(now, day, minute, expected, oddity):
    assert local_time.reading(KYIV, day, minute, at(now)) == (at(expected), oddity)


def test_a_month_ends_at_the_groups_midnight():
    moment = at("2027-03-31T21:30Z")
    assert local_time.month_of(KYIV, moment) == local_time.month_of("UTC", moment) + 1


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("tokyo", "Asia/Tokyo"),
        ("New York", "America/New_York"),
        ("europe/kyiv", KYIV),
        ("Омск", "Asia/Omsk"),
        ("Варшава", "Europe/Warsaw"),
        ("utc", "UTC"),
        ("Etc/GMT+3", None),
        ("../../etc/passwd", None),
    ],
)
def test_a_zone_is_found_by_its_name_or_its_city(text, zone):
    assert local_time.find_zone(text, ("en", "ru", "uk")) == zone
