"""A group's own calendar: its zone, and the days, times and months by it.

A moment is in seconds since the epoch, and a time of day in minutes since midnight.
"""

from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

from babel import Locale
from babel.dates import format_date, get_month_names, get_timezone_location

UTC = "UTC"
MINUTES_A_DAY = 24 * 60


class Day(NamedTuple):
    kind: Literal["ahead", "weekday", "date"]
    number: int  # days from today; a weekday, with 0 for Monday; or 100 * month + day


class Reading(NamedTuple):
    at: float
    # A change of summer time skips an hour, which is then read as the next, or repeats one.
    oddity: Literal["skipped", "repeated"] | None


def reading(zone: str, day: Day, minute: int, now: float) -> Reading:
    """A weekday or a date is the next one. Raises ValueError for a date that there is not."""
    today = _local(zone, now).date()
    if day.kind == "ahead":
        return _on(zone, today + timedelta(day.number), minute)
    if day.kind == "date":
        month, number = divmod(day.number, 100)
        is_next_year = (month, number) < (today.month, today.day)
        return _on(zone, date(today.year + is_next_year, month, number), minute)
    first = today + timedelta((day.number - today.weekday()) % 7)
    found = _on(zone, first, minute)
    return found if found.at > now else _on(zone, first + timedelta(7), minute)


def slot_of(zone: str, at: float) -> int:
    """Minutes since Monday began. A weekly time keeps to this across summer time."""
    local = _local(zone, at)
    return local.weekday() * MINUTES_A_DAY + local.hour * 60 + local.minute


def next_in_slot(zone: str, slot: int, after: float) -> float:
    weekday, minute = divmod(slot, MINUTES_A_DAY)
    return reading(zone, Day("weekday", weekday), minute, after).at


def month_of(zone: str, at: float) -> int:
    """Counted from January of the year 0."""
    local = _local(zone, at)
    return 12 * local.year + local.month - 1


def clock_text(minute: int) -> str:
    return f"{minute % MINUTES_A_DAY // 60:02}:{minute % 60:02}"


def day_text(zone: str, at: float, language: str) -> str:
    return format_date(_local(zone, at).date(), "EEE d MMM", language)


def date_text(zone: str, at: float, language: str) -> str:
    return format_date(_local(zone, at).date(), "d MMM", language).rstrip(".")


def month_text(month: int, language: str, with_year: bool = True) -> str:
    first = date(month // 12, month % 12 + 1, 1)
    return format_date(first, "LLLL y" if with_year else "LLLL", language).capitalize()


def month_names(language: str) -> dict[str, int]:
    """As they stand in a date, in full and in short."""
    forms = (
        get_month_names("wide", locale=language),
        get_month_names("abbreviated", locale=language),
    )
    return {name.casefold().rstrip("."): n for form in forms for n, name in form.items()}


def zone_text(zone: str, language: str) -> str:
    if "/" not in zone:
        return zone
    return get_timezone_location(ZoneInfo(zone), language, return_city=True)


def find_zone(text: str, languages: tuple[str, ...]) -> str | None:
    """By its name, or by its city's in one of these languages."""
    return _zones(languages).get(_plainly(text))


def _local(zone: str, at: float) -> datetime:
    return datetime.fromtimestamp(at, ZoneInfo(zone))


def _on(zone: str, day: date, minute: int) -> Reading:
    local = datetime.combine(day, time(*divmod(minute, 60)), ZoneInfo(zone))
    first, second = local.timestamp(), local.replace(fold=1).timestamp()
    if first == second:
        return Reading(first, None)
    return Reading(first, "skipped" if first > second else "repeated")


def _plainly(name: str) -> str:
    return "".join(filter(str.isalnum, name.casefold().replace("ё", "е")))


@cache
def _zones(languages: tuple[str, ...]) -> dict[str, str]:
    """Without those under Etc, whose signs are the wrong way round."""
    zones = sorted(z for z in available_timezones() if "/" in z and not z.startswith("Etc/"))
    names = {zone.rpartition("/")[2]: zone for zone in reversed(zones)}
    for language in languages:
        cities = Locale.parse(language).time_zones
        names |= {cities[zone]["city"]: zone for zone in zones if "city" in cities.get(zone, ())}
    names |= {zone: zone for zone in (*zones, UTC)}
    return {_plainly(name): zone for name, zone in names.items()}
