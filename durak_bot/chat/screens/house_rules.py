"""House rules and pace: in a line, as a panel of switches, and explained."""

from collections.abc import Mapping, Sequence
from typing import Any

from durak_bot.language.words import Words, escape, yes_no
from durak_bot.rules import RULE_CHOICES, Rules
from durak_bot.table.clock import Limits, Pace

from .. import buttons
from .content import Button, Content, button, in_rows, paragraphs

CLASSIC = "classic"
CHOSEN_MARK = "● "
CHOICES: Mapping[str, tuple[Any, ...]] = {**RULE_CHOICES, "pace": tuple(Pace)}
FINE_PRINT = ("show_trump", "throw_in", "first_bout_five", "redeal", "fool_defends", "draws")
# Showing the trump is a way to transfer.
_IMPLIED = {("show_trump", True): {"transfer": True}, ("transfer", False): {"show_trump": False}}
_ALL_CLASSIC = {name: values[0] for name, values in CHOICES.items()}


def word_for(value: object) -> str:
    """A rule's value in button data and in the catalogues."""
    return yes_no(value) if isinstance(value, bool) else str(value)


def change_for(name: str, word: str) -> dict[str, Any] | None:
    """What a rule button sets, if it is one."""
    if name == CLASSIC:
        return dict(_ALL_CLASSIC)
    for value in CHOICES.get(name, ()):
        if word_for(value) == word:
            return {name: value, **_IMPLIED.get((name, value), {})}
    return None


def rules_line(words: Words, rules: Rules, limits: Limits | None) -> str:
    labels = [_label(words, name, value) for name, value in rules.differences().items()]
    pace = [words.plain("pace-line", turn=words.duration(limits.turn))] if limits else []
    return escape(" · ".join([*(labels or [words.plain("classic-rules")]), *pace]))


def panel(
    words: Words, rules: Rules, limits: Limits | None, table_id: int, fine_print: bool
) -> tuple[list[str], list[Sequence[Button]]]:
    """A line for each rule of one page, and rows of buttons. Without `limits` there is no pace.

    A button names the value that it sets, so a repeat is harmless.
    """

    def setter(name: str, shown: object, sets: object, is_marked: bool) -> Button:
        label = (CHOSEN_MARK if is_marked else "") + _label(words, name, shown)
        return button(label, buttons.SetRule(table_id, name, word_for(sets)))

    def switch(name: str, value: object) -> Button:
        values = CHOICES[name]
        return setter(
            name, value, values[(values.index(value) + 1) % len(values)], value != values[0]
        )

    names = FINE_PRINT if fine_print else [name for name in RULE_CHOICES if name not in FINE_PRINT]
    current = {name: getattr(rules, name) for name in names}
    lines = [words.html("rules-panel"), *(_explained(words, *rule) for rule in current.items())]
    if fine_print:
        return lines, in_rows([switch(*rule) for rule in current.items()], 2)
    if limits:
        lines.append(_pace_explained(words, limits))
        current["pace"] = limits.pace
    # Each deck has a button: going round them would stick at one that is too small for the table.
    deck = current.pop("deck_size")
    decks = [setter("deck_size", size, size, size == deck) for size in sorted(CHOICES["deck_size"])]
    mark = "" if rules.differences().keys().isdisjoint(FINE_PRINT) else CHOSEN_MARK
    tools = [
        button(words.plain("back-to-classic"), buttons.SetRule(table_id, CLASSIC, "yes")),
        button(mark + words.plain("fine-print"), buttons.TurnPage(table_id, "fine")),
    ]
    return lines, [decks, *in_rows([switch(*rule) for rule in current.items()], 2), tools]


def how_to_play(words: Words, rules: Rules, limits: Limits | None) -> Content:
    house = [_explained(words, *rule) for rule in rules.differences().items()]
    return Content(
        paragraphs(
            words.html("rules-text", deck=rules.deck_size, most=rules.max_players),
            [words.html("rules-house"), *house] if house else words.html("rules-classic"),
            _pace_explained(words, limits) if limits else "",
        )
    )


def _key(name: str, value: object) -> str:
    return f"rule-{name}-{word_for(value)}".replace("_", "-")


def _label(words: Words, name: str, value: object) -> str:
    return words.plain(_key(name, value))


def _explained(words: Words, name: str, value: object) -> str:
    return f"<b>{escape(_label(words, name, value))}</b>: {words.html(f'{_key(name, value)}-help')}"


def _pace_explained(words: Words, limits: Limits) -> str:
    times = {"turn": words.duration(limits.turn), "throw": words.duration(limits.throw_in)}
    label = escape(_label(words, "pace", limits.pace))
    return f"<b>{label}</b>: {words.html('rule-pace-help', **times)}"
