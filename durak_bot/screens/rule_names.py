"""House rules and pace, named and explained."""

from functools import lru_cache

from durak_bot.language.words import Words, escape, yes_no
from durak_bot.rules import Rules
from durak_bot.table.clock import Pace, TimeLimits
from durak_bot.table.house_rules import word_for
from durak_bot.table.kinds import Search
from durak_bot.table.view import TableView


@lru_cache(maxsize=256)
def rules_line(words: Words, rules: Rules, limits: TimeLimits | None) -> str:
    labels = [label(words, name, value) for name, value in rules.differences().items()]
    pace = [words.plain("pace-line", turn=words.duration(limits.turn))] if limits else []
    return escape(" · ".join([*(labels or [words.plain("classic-rules")]), *pace]))


def _key(name: str, value: object) -> str:
    return f"rule-{name}-{word_for(value)}".replace("_", "-")


def label(words: Words, name: str, value: object) -> str:
    return words.plain(_key(name, value))


def explained(words: Words, name: str, value: object) -> str:
    return f"<b>{escape(label(words, name, value))}</b>: {words.html(f'{_key(name, value)}-help')}"


def pace_explained(words: Words, limits: TimeLimits) -> str:
    times = {"turn": words.duration(limits.turn), "throw": words.duration(limits.throw_in)}
    name = escape(label(words, "pace", limits.pace))
    explanation = words.html("rule-pace-help", long=yes_no(limits.pace.is_long), **times)
    return f"<b>{name}</b>: {explanation}"


def terms(words: Words, table: TableView) -> str:
    """What a lobby will play."""
    if isinstance(table.kind, Search) and table.kind.takes_either:
        return words.html("seek-either-rules")
    has_pace = isinstance(table.kind, Search) or not (table.is_private and table.is_solo)
    is_usual = table.limits.pace == Pace.NORMAL
    return rules_line(words, table.rules, table.limits if has_pace or not is_usual else None)
