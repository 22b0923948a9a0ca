"""House rules and pace: as a panel of switches, and as a page."""

from collections.abc import Mapping, Sequence
from typing import Any

from durak_bot.language.words import Words
from durak_bot.rules import RULE_CHOICES, Rules
from durak_bot.screens.rule_names import explained, label, pace_explained, word_for
from durak_bot.table.clock import Pace, TimeLimits

from .. import buttons
from ..content import Button, Content, button, in_rows, paragraphs

CLASSIC = "classic"
CHOSEN_MARK = "● "
CHOICES: Mapping[str, tuple[Any, ...]] = {**RULE_CHOICES, "pace": tuple(Pace)}
FINE_PRINT = ("show_trump", "throw_in", "first_bout_five", "redeal", "fool_defends", "draws")
# Showing the trump is a way to transfer.
_IMPLIED = {("show_trump", True): {"transfer": True}, ("transfer", False): {"show_trump": False}}
_ALL_CLASSIC = {name: values[0] for name, values in CHOICES.items()}


def change_for(name: str, word: str) -> dict[str, Any] | None:
    """What a rule button sets, if it is one."""
    if name == CLASSIC:
        return dict(_ALL_CLASSIC)
    for value in CHOICES.get(name, ()):
        if word_for(value) == word:
            return {name: value, **_IMPLIED.get((name, value), {})}
    return None


def panel(
    words: Words, rules: Rules, limits: TimeLimits | None, table_id: int, fine_print: bool
) -> tuple[list[str], list[Sequence[Button]]]:
    """A line for each rule of one page, and rows of buttons. Without `limits` there is no pace.

    A button names the value that it sets, so a repeat is harmless.
    """

    def setter(name: str, shown: object, sets: object, is_marked: bool) -> Button:
        text = (CHOSEN_MARK if is_marked else "") + label(words, name, shown)
        return button(text, buttons.SetRule(table_id, name, word_for(sets)))

    def switch(name: str, value: object) -> Button:
        values = CHOICES[name]
        return setter(
            name, value, values[(values.index(value) + 1) % len(values)], value != values[0]
        )

    names = FINE_PRINT if fine_print else [name for name in RULE_CHOICES if name not in FINE_PRINT]
    if limits and limits.pace.is_long:
        names = [name for name in names if name != "throw_in"]  # the pace settles that
    current = {name: getattr(rules, name) for name in names}
    lines = [words.html("rules-panel"), *(explained(words, *rule) for rule in current.items())]
    if fine_print:
        return lines, in_rows([switch(*rule) for rule in current.items()], 2)
    if limits:
        lines.append(pace_explained(words, limits))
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


def how_to_play(words: Words, rules: Rules, limits: TimeLimits | None) -> Content:
    house = [explained(words, *rule) for rule in rules.differences().items()]
    return Content(
        paragraphs(
            words.html("rules-text", deck=rules.deck_size, most=rules.max_players),
            [words.html("rules-house"), *house] if house else words.html("rules-classic"),
            pace_explained(words, limits) if limits else "",
        )
    )
