"""House rules and pace: in a line, as a panel of switches, and explained."""

from collections.abc import Mapping
from typing import Any

from durak_bot.rules import RULE_CHOICES, Rules
from durak_bot.tableview import Limits, Pace

from .content import Button, Content, Verb, button, paragraphs
from .words import Words, escape, yes_no

CLASSIC = "classic"
CHOICES: Mapping[str, tuple[Any, ...]] = {**RULE_CHOICES, "pace": tuple(Pace)}
_ALL_CLASSIC = {name: values[0] for name, values in CHOICES.items()}


def word_for(value: object) -> str:
    """A rule's value in button data and in the catalogues."""
    return yes_no(value) if isinstance(value, bool) else str(value)


def change_for(name: str, word: str) -> dict[str, Any] | None:
    """What a rule button sets, if it is one."""
    if name == CLASSIC:
        return dict(_ALL_CLASSIC)
    return next(({name: v} for v in CHOICES.get(name, ()) if word_for(v) == word), None)


def rules_line(words: Words, rules: Rules, limits: Limits, has_clock: bool = True) -> str:
    labels = [_label(words, name, value) for name, value in rules.differences().items()]
    pace = [words.plain("pace-line", turn=words.duration(limits.turn))] if has_clock else []
    return escape(" · ".join([*(labels or [words.plain("classic-rules")]), *pace]))


def panel(
    words: Words, rules: Rules, limits: Limits, table_id: int
) -> tuple[list[str], list[Button]]:
    """A line and a button for each rule. A button names the next value, so a repeat is harmless."""
    lines, buttons = [words.html("rules-panel")], []
    for name, values in CHOICES.items():
        value = limits.pace if name == "pace" else getattr(rules, name)
        following = values[(values.index(value) + 1) % len(values)]
        label = _label(words, name, value)
        lines.append(_explained(words, name, value, limits))
        mark = "" if value == values[0] else "● "
        buttons.append(button(mark + label, Verb.RULE, table_id, name, word_for(following)))
    buttons.append(button(words.plain("back-to-classic"), Verb.RULE, table_id, CLASSIC, "yes"))
    return lines, buttons


def how_to_play(words: Words, rules: Rules, limits: Limits) -> Content:
    house = [_explained(words, name, value, limits) for name, value in rules.differences().items()]
    return Content(
        paragraphs(
            words.html("rules-text", deck=rules.deck_size, most=rules.max_players),
            [words.html("rules-house"), *house] if house else words.html("rules-classic"),
            _explained(words, "pace", limits.pace, limits),
        )
    )


def _key(name: str, value: object) -> str:
    return f"rule-{name}-{word_for(value)}".replace("_", "-")


def _label(words: Words, name: str, value: object) -> str:
    return words.plain(_key(name, value))


def _explained(words: Words, name: str, value: object, limits: Limits) -> str:
    if name == "pace":
        times = {"turn": words.duration(limits.turn), "throw": words.duration(limits.throw_in)}
        explanation = words.html("rule-pace-help", **times)
    else:
        explanation = words.html(f"{_key(name, value)}-help")
    return f"<b>{escape(_label(words, name, value))}</b>: {explanation}"
