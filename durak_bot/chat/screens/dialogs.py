"""Settings, and the question before an erasure."""

from collections.abc import Sequence

from durak_bot.language.words import Words, catalogues, yes_no
from durak_bot.rules import Rules
from durak_bot.table.clock import TimeLimits

from .. import buttons
from ..content import (
    Button,
    Content,
    button,
    fitted,
    keyboard,
    paragraphs,
)
from . import house_rules


def group_settings(
    words: Words, rules: Rules, limits: TimeLimits, admins_open: bool, admins_change: bool
) -> Content:
    lines, switches = house_rules.panel(
        words, rules, limits, buttons.SETTINGS_MESSAGE, fine_print=False
    )
    text = paragraphs(words.html("settings-heading"), lines, words.html("settings-group"))
    opening = words.plain("restrict-open", on=yes_no(admins_open))
    changing = words.plain("restrict-change", on=yes_no(admins_change))
    locks = [
        [button(opening, buttons.Restrict("open", not admins_open))],
        [button(changing, buttons.Restrict("change", not admins_change))],
    ]
    return Content(text, keyboard(*switches, *_languages(words), *locks, [_close(words)]))


def group_fine_print(words: Words, rules: Rules, limits: TimeLimits) -> Content:
    lines, switches = house_rules.panel(
        words, rules, limits, buttons.SETTINGS_MESSAGE, fine_print=True
    )
    back = button(words.plain("back"), buttons.TurnPage(buttons.SETTINGS_MESSAGE, "rules"))
    return Content(paragraphs(words.html("settings-heading"), lines), keyboard(*switches, [back]))


def personal_settings(words: Words, pictures: bool, auto_pass: bool) -> Content:
    picture = words.plain("prefer-pictures", on=yes_no(pictures))
    passing = words.plain("prefer-auto-pass", on=yes_no(auto_pass))
    switches = [
        [button(picture, buttons.Prefer("pictures", not pictures))],
        [button(passing, buttons.Prefer("auto_pass", not auto_pass))],
    ]
    rows = keyboard(*_languages(words), *switches, [_close(words)])
    return Content(words.html("settings-personal"), rows)


def confirm_forget(words: Words) -> Content:
    keys = [
        button(words.plain("forget-yes"), buttons.Forget(), style="danger"),
        button(words.plain("cancel"), buttons.Dismiss()),
    ]
    return Content(words.html("forget-confirm"), keyboard(keys))


def forgotten(words: Words) -> Content:
    """Nothing on it stores a name, should a second tap land there."""
    again = button(words.plain("play-again"), buttons.Welcome())
    return Content(words.html("forgotten"), keyboard([again]))


def _languages(current: Words) -> list[Sequence[Button]]:
    keys = []
    for code, words in catalogues().items():
        mark = house_rules.CHOSEN_MARK if words is current else ""
        keys.append(button(mark + words.plain("language"), buttons.SetLanguage(code)))
    return fitted(keys, 3)


def _close(words: Words) -> Button:
    return button(words.plain("close"), buttons.Dismiss())
