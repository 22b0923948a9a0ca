"""Small messages that ask one question: a table's menu, confirmations, settings."""

from collections.abc import Sequence

from durak_bot.language.words import Words, catalogues, yes_no
from durak_bot.rules import Rules
from durak_bot.tableview import Limits, Status, TableView

from . import house_rules
from .content import (
    LABEL_ROOM,
    Button,
    Content,
    Verb,
    button,
    fitted,
    in_rows,
    keyboard,
    paragraphs,
)
from .names import seat_names, title


def menu(words: Words, table: TableView) -> Content:
    leave = button(words.plain("leave"), Verb.PICK, table.id, "leave")
    kick = button(words.plain("kick"), Verb.PICK, table.id, "kick")
    stop = button(words.plain("stop"), Verb.PICK, table.id, "stop")
    actions = [leave, stop] if table.is_private else [leave, kick, stop]
    # A lobby's menu is shown only to somebody whose command did not say who they are.
    text = words.html("no-anonymous" if table.status == Status.LOBBY else "menu-text")
    return Content(text, keyboard(actions, [_close(words)]))


def which_table(words: Words, tables: Sequence[TableView], dialog: str, by_title: bool) -> Content:
    rows = []
    for table in tables:
        label = ", ".join(seat_names(words, table))
        if by_title and title(table):
            label = f"{title(table)}: {label}"
        if len(label) > LABEL_ROOM[1]:
            label = label[: LABEL_ROOM[1] - 1] + "…"
        rows.append([button(label, Verb.PICK, table.id, dialog)])
    return Content(words.html("which-table"), keyboard(*rows, [_close(words)]))


def whom_to_kick(words: Words, table: TableView) -> Content:
    out = table.game.out if table.game else frozenset()
    seats = enumerate(zip(seat_names(words, table), table.seats, strict=True))
    people = [
        button(name, Verb.KICK, table.id, seat.key)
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
    buttons = [
        button(words.plain("stop-yes"), Verb.STOP, table.id, style="danger"),
        button(words.plain("stop-no"), Verb.KEEP, table.id),
    ]
    return Content(text, keyboard(buttons))


def group_settings(words: Words, rules: Rules, limits: Limits) -> Content:
    lines, switches = house_rules.panel(words, rules, limits, table_id=0)
    text = paragraphs(words.html("settings-heading"), lines, words.html("settings-group"))
    return Content(text, keyboard(*switches, *_languages(words), [_close(words)]))


def personal_settings(words: Words, pictures: bool, auto_pass: bool) -> Content:
    switches = [
        [button(words.plain(key, on=yes_no(is_on)), Verb.PREFER, name, int(not is_on))]
        for key, name, is_on in (
            ("prefer-pictures", "pictures", pictures),
            ("prefer-auto-pass", "auto_pass", auto_pass),
        )
    ]
    rows = keyboard(*_languages(words), *switches, [_close(words)])
    return Content(words.html("settings-personal"), rows)


def confirm_forget(words: Words) -> Content:
    buttons = [
        button(words.plain("forget-yes"), Verb.FORGET, style="danger"),
        button(words.plain("cancel"), Verb.DISMISS),
    ]
    return Content(words.html("forget-confirm"), keyboard(buttons))


def _languages(current: Words) -> list[Sequence[Button]]:
    buttons = []
    for code, words in catalogues().items():
        mark = house_rules.CHOSEN_MARK if words is current else ""
        buttons.append(button(mark + words.plain("language"), Verb.LANGUAGE, code))
    return in_rows(buttons, 2)


def _close(words: Words) -> Button:
    return button(words.plain("close"), Verb.DISMISS)
