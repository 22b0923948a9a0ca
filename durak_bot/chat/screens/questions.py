"""A table's menu, and the questions that it leads to."""

from collections.abc import Sequence

from durak_bot.language.words import Words
from durak_bot.screens import departures
from durak_bot.screens.names import seat_names, title
from durak_bot.table.phases import Status
from durak_bot.table.previews import Departure, Previews
from durak_bot.table.view import TableView

from .. import buttons
from ..buttons import Question, TableTool
from ..content import LABEL_ROOM, Button, Content, button, fitted, keyboard, paragraphs
from . import lessons


def question(
    words: Words,
    table: TableView,
    kind: Question,
    previews: Previews,
    asker_key: int | None,
    bot: str | None,
) -> Content:
    """`bot` is given in a group."""
    if kind == "stop":
        return _confirm_stop(words, table, previews)
    if kind == "kick":
        return _whom_to_kick(words, table, previews, asker_key)
    if kind == "leave" and previews.giving_up:
        return _confirm_giving_up(words, table, previews.giving_up, is_shared=bot is not None)
    return _menu(words, table, bot)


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
    close = button(words.plain("close"), buttons.Dismiss())
    return Content(words.html("which-table"), keyboard(*rows, [close]))


def _menu(words: Words, table: TableView, bot: str | None) -> Content:
    is_lobby = table.status == Status.LOBBY
    leave = button(words.plain("leave" if is_lobby else "give-up"), buttons.Ask(table.id, "leave"))
    kick = button(words.plain("kick"), buttons.Ask(table.id, "kick"))
    stop = button(words.plain("stop"), buttons.Ask(table.id, "stop"))
    has_guests = table.is_hosted and not (table.is_private and table.is_solo)
    actions = [leave, kick, stop] if has_guests else [leave, stop]
    # A lobby's menu is shown only to somebody whose command did not say who they are.
    text = words.html("no-anonymous" if is_lobby else "menu-text")
    if table.round:
        text, actions = words.html("menu-text-tournament"), [leave]
    return Content(text, keyboard(actions, [lessons.opener(words, bot), _close(words, table)]))


def _confirm_giving_up(words: Words, table: TableView, own: Departure, is_shared: bool) -> Content:
    key = table.seats[own.position].key
    keys = [
        button(words.plain("give-up-yes"), buttons.GiveUp(table.id, key), style="danger"),
        button(words.plain("stop-no"), buttons.CloseQuestion(table.id)),
    ]
    return Content(departures.giving_up(words, table, own, is_shared), keyboard(keys))


def _whom_to_kick(
    words: Words, table: TableView, previews: Previews, asker_key: int | None
) -> Content:
    out = table.game.out if table.game else frozenset()
    seats = enumerate(zip(seat_names(words, table), table.seats, strict=True))
    people = [
        button(name, buttons.Kick(table.id, seat.key))
        for position, (name, seat) in seats
        if seat.person_id and not seat.is_gone and position not in out and seat.key != asker_key
    ]
    text = paragraphs(
        departures.kicking(words, table, previews) if people else words.html("kick-nobody")
    )
    return Content(text, keyboard(*fitted(people, 2), [_close(words, table)]))


def _confirm_stop(words: Words, table: TableView, previews: Previews) -> Content:
    text = paragraphs(departures.stopping(words, table, previews))
    keys = [
        button(words.plain("stop-yes"), buttons.Stop(table.id), style="danger"),
        button(words.plain("stop-no"), buttons.KeepPlaying(table.id)),
    ]
    return Content(text, keyboard(keys))


def _close(words: Words, table: TableView) -> Button:
    return button(words.plain("close"), buttons.CloseQuestion(table.id))
