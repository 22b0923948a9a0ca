"""House rules and pace, named and explained."""

from durak_bot.language.words import Words, escape, yes_no
from durak_bot.rules import Rules
from durak_bot.table.clock import TimeLimits
from durak_bot.table.house_rules import word_for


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
