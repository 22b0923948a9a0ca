"""The words after /tournament: when, how many rounds, and by which rules."""

import re
from functools import cache
from typing import Any, NamedTuple

from durak_bot.language.words import catalogues
from durak_bot.local_time import Day, month_names
from durak_bot.screens.tournaments import WEEKDAYS
from durak_bot.service.tournaments.entering import When
from durak_bot.table.house_rules import CHOICES
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.tournament.state import DAYS_AHEAD, MOST_ROUNDS, USUAL_ROUNDS

from ..causes import ChatCause
from .shortcuts import parse_shortcuts

UNITS = ("minutes", "hours", "days", "weeks", "rounds")
DAYS = ("today", "tomorrow", "day-after")
# Each has its words in every catalogue, under "when-".
WHEN_WORDS = (*DAYS, *WEEKDAYS, "weekly", "filler")
HALVES = ("am", "pm")
_SECONDS = {"minutes": 60, "hours": 3600, "days": 86_400, "weeks": 7 * 86_400}

_START, _END = r"(?<![\w.,:/-])", r"(?![\w:/-]|[.,]\d)"
_CLOCK = re.compile(rf"{_START}(\d{{1,2}})(?::(\d\d)|(?:[.:](\d\d))? ?([ap])\.?m\b\.?){_END}", re.I)
_ISO_DATE = re.compile(rf"{_START}\d{{4}}-(\d\d)-(\d\d){_END}")
_DOTTED = re.compile(rf"{_START}(\d{{1,2}})\.(\d{{1,2}})(?:\.\d{{2,4}})?{_END}")
# A whole number and a word. The half of a time such as 1.5h is none.
_AMOUNT = re.compile(r"(?<![0-9])(?<![0-9][.,:])([0-9]{1,9}) ?([^\W\d_]+)\.?")
_WORD = re.compile(r"[^\W\d_]+(?:['’ʼ][^\W\d_]+)?")


class Draft(NamedTuple):
    changes: dict[str, Any]
    rounds: int
    when: When

    def __str__(self) -> str:
        """Short enough for a button, which carries it across the question of the group's zone."""
        wait, day, minute, is_weekly = self.when
        rules = (
            str(values.index(self.changes[name])) if name in self.changes else "_"
            for name, values in CHOICES.items()
        )
        on = f"{day.kind[0]}{day.number}" if day else ""
        at = "" if minute is None else minute
        return f"{''.join(rules)}-{self.rounds}-{wait}-{on}-{at}-{int(is_weekly)}"

    @classmethod
    def read(cls, text: str) -> "Draft":
        rules, rounds, wait, on, at, is_weekly = text.split("-")
        named = zip(CHOICES.items(), rules, strict=True)
        changes = {name: values[int(i)] for (name, values), i in named if i != "_"}
        day = Day(_DAY_KINDS[on[0]], int(on[1:])) if on else None
        return cls(
            changes, int(rounds), When(int(wait), day, int(at) if at else None, is_weekly == "1")
        )


_DAY_KINDS: dict[str, Any] = {"a": "ahead", "w": "weekday", "d": "date"}


class _Found:
    """What the words have named so far. Naming a thing twice is a contradiction."""

    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        self._words: dict[str, str] = {}

    def note(self, name: str, value: object, words: str) -> str:
        if name in self.values:
            raise Refusal(ChatCause.CONTRADICTION, first=self._words[name], second=words)
        self.values[name], self._words[name] = value, words
        return " "

    def clock(self, found: re.Match[str]) -> str:
        hour, minute, half = int(found[1]), int(found[2] or found[3] or 0), found[4]
        if minute > 59 or hour > 23 or (half and not 1 <= hour <= 12):
            raise Refusal(ChatCause.WHICH_TIME)
        hour = hour % 12 + 12 * (half.lower() == "p") if half else hour
        return self.note("minute", 60 * hour + minute, found[0])

    def iso_date(self, found: re.Match[str]) -> str:
        return self.note("day", Day("date", 100 * int(found[1]) + int(found[2])), found[0])

    def with_month(self, found: re.Match[str]) -> str:
        month = _months()[(found[2] or found[3]).casefold()]
        return self.note("day", Day("date", 100 * month + int(found[1] or found[4])), found[0])

    def dotted(self, found: re.Match[str]) -> str:
        """19.30 is a time, and 19.03 a date unless the day is named in other words."""
        first, second = int(found[1]), int(found[2])
        is_date = "minute" in self.values or (1 <= second <= 12 and "day" not in self.values)
        if is_date or found[0].count(".") > 1:
            return self.note("day", Day("date", 100 * second + first), found[0])
        if first > 23 or second > 59 or len(found[2]) < 2:
            raise Refusal(ChatCause.WHICH_TIME)
        return self.note("minute", 60 * first + second, found[0])

    def amount(self, found: re.Match[str]) -> str:
        unit = _vocabulary("unit", UNITS).get(found[2].casefold())
        return found[0] if unit is None else self.note(unit, int(found[1]), found[0])

    def word(self, found: re.Match[str]) -> str:
        plain = re.sub("['’ʼ]", "", found[0].casefold())
        if weekday := _vocabulary("every", WEEKDAYS).get(plain):
            self.values["weekly"] = True
        meaning = weekday or _vocabulary("when", WHEN_WORDS).get(plain)
        if meaning in DAYS:
            return self.note("day", Day("ahead", DAYS.index(meaning)), found[0])
        if meaning in WEEKDAYS:
            return self.note("day", Day("weekday", WEEKDAYS.index(meaning)), found[0])
        if meaning == "weekly":
            self.values["weekly"] = True
        return " " if meaning else found[0]


def parse_plan(text: str) -> Draft:
    """Here `8h` is a wait, and never a pace."""
    found = _Found()
    for pattern, take in (
        (_WORD, lambda word: _vocabulary("when", HALVES).get(word[0].casefold(), word[0])),
        (_CLOCK, found.clock),
        (_with_month(), found.with_month),
        (_ISO_DATE, found.iso_date),
        (_AMOUNT, found.amount),
        (_WORD, found.word),
        (_DOTTED, found.dotted),
    ):
        text = pattern.sub(take, text)
    values = found.values
    if "day" in values and "minute" not in values:
        raise Refusal(ChatCause.WHICH_TIME)
    changes = parse_shortcuts(text, lambda word: Refusal(ChatCause.TOURNAMENT_WORD, word=word))
    if not 1 <= (rounds := values.get("rounds", USUAL_ROUNDS)) <= MOST_ROUNDS:
        raise Refusal(Cause.TOURNAMENT_LIMITS, most=MOST_ROUNDS)
    return Draft(changes, rounds, _when(values))


def _when(values: dict[str, Any]) -> When:
    wait = sum(seconds * values.get(unit, 0) for unit, seconds in _SECONDS.items())
    day, minute, is_weekly = values.get("day"), values.get("minute"), "weekly" in values
    if wait > DAYS_AHEAD * _SECONDS["days"]:
        raise Refusal(Cause.TIME_TOO_FAR, most=DAYS_AHEAD)
    if minute is None or not wait:
        return When(wait, day, minute, is_weekly)
    days, rest = divmod(wait, _SECONDS["days"])
    if rest or day:
        raise Refusal(ChatCause.TWO_TIMES)
    return When(0, Day("ahead", days), minute, is_weekly)


@cache
def _with_month() -> re.Pattern[str]:
    """Such as "5 января" or "Jan 5th"."""
    month, day = rf"({'|'.join(_months())})\b\.?", r"(\d{1,2})(?:st|nd|rd|th)?"
    return re.compile(rf"{_START}(?:{day} {month}|{month} {day}{_END})", re.I)


@cache
def _months() -> dict[str, int]:
    return {name: n for language in catalogues() for name, n in month_names(language).items()}


@cache
def _vocabulary(prefix: str, names: tuple[str, ...]) -> dict[str, str]:
    return {
        re.sub("['’ʼ ]", "", word): name
        for words in catalogues().values()
        for name in names
        for word in words.plain(f"{prefix}-{name}").split(",")
    }
