"""Small messages that ask one question: a table's menu, confirmations, settings."""

from collections.abc import Sequence

from durak_bot.language.words import Words, catalogues, yes_no
from durak_bot.rules import Rules
from durak_bot.table.clock import Limits
from durak_bot.table.phases import Status
from durak_bot.table.view import TableView

from .. import buttons
from ..buttons import TableTool
from . import house_rules
from .content import (
    LABEL_ROOM,
    Button,
    Content,
    button,
    fitted,
    in_rows,
    keyboard,
    paragraphs,
)
from .names import seat_names, title


def menu(words: Words, table: TableView) -> Content:
    leave = button(words.plain("leave"), buttons.UseTool(table.id, "leave"))
    kick = button(words.plain("kick"), buttons.UseTool(table.id, "kick"))
    stop = button(words.plain("stop"), buttons.UseTool(table.id, "stop"))
    actions = [leave, stop] if table.is_private else [leave, kick, stop]
    # A lobby's menu is shown only to somebody whose command did not say who they are.
    text = words.html("no-anonymous" if table.status == Status.LOBBY else "menu-text")
    return Content(text, keyboard(actions, [_close(words)]))


def which_table(
    words: Words, tables: Sequence[TableView], tool: TableTool, by_title: bool
) -> Content:
    rows = []
    for table in tables:
        label = ", ".join(seat_names(words, table))
        if by_title and title(table):
            label = f"{title(table)}: {label}"
        if len(label) > LABEL_ROOM[1]:
            label = label[: LABEL_ROOM[1] - 1] + "…"
        rows.append([button(label, buttons.UseTool(table.id, tool))])
    return Content(words.html("which-table"), keyboard(*rows, [_close(words)]))


def whom_to_kick(words: Words, table: TableView) -> Content:
    out = table.game.out if table.game else frozenset()
    seats = enumerate(zip(seat_names(words, table), table.seats, strict=True))
    people = [
        button(name, buttons.Kick(table.id, seat.key))
        for position, (name, seat) in seats
        if seat.person_id and not seat.is_gone and position not in out
    ]
    text = words.html("kick-whom", playing=yes_no(table.status == Status.PLAYING))
    return Content(text, keyboard(*fitted(people, 2), [_close(words)]))


def confirm_stop(words: Words, table: TableView) -> Content:
    seats = zip(seat_names(words, table), table.seats, strict=True)
    if voter := next((name for name, seat in seats if seat.wants_stop), None):
        text = words.html("stop-needs-second", name=voter)
    else:
        takes_two = table.status == Status.PLAYING and table.has_clock
        text = words.html("stop-confirm", two=yes_no(takes_two))
    keys = [
        button(words.plain("stop-yes"), buttons.Stop(table.id), style="danger"),
        button(words.plain("stop-no"), buttons.KeepPlaying(table.id)),
    ]
    return Content(text, keyboard(keys))


def group_settings(words: Words, rules: Rules, limits: Limits) -> Content:
    lines, switches = house_rules.panel(words, rules, limits, buttons.SETTINGS_MESSAGE)
    text = paragraphs(words.html("settings-heading"), lines, words.html("settings-group"))
    return Content(text, keyboard(*switches, *_languages(words), [_close(words)]))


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


def _languages(current: Words) -> list[Sequence[Button]]:
    keys = []
    for code, words in catalogues().items():
        mark = house_rules.CHOSEN_MARK if words is current else ""
        keys.append(button(mark + words.plain("language"), buttons.SetLanguage(code)))
    return in_rows(keys, 2)


def _close(words: Words) -> Button:
    return button(words.plain("close"), buttons.Dismiss())
