"""What the group sees of a game: the board, a reminder and the result."""

from dataclasses import replace

from durak_bot.language.words import Markup, Words, escape
from durak_bot.screens import endings
from durak_bot.screens.narration import Narrator
from durak_bot.table.phases import Status
from durak_bot.table.requests import OpenTable, Rematch
from durak_bot.table.view import TableView

from ..content import Button, Content, button, fitting_caption, keyboard, link, paragraphs
from . import calls
from .common import table_heading
from .games import my_cards
from .questions import open_menu


def board(words: Words, table: TableView, bot: str, live_url: str | None = None) -> Content:
    narrator = Narrator(words, table)
    if narrator.game.seat is not None:
        raise ValueError("a board is drawn from a spectator's view")
    past = narrator.past_bouts()
    if table.status == Status.PLAYING:
        story = [*narrator.news(), *narrator.stop_votes(), f"<b>{narrator.waiting_line()}</b>"]
        keys = [
            my_cards(words, table.id, bot),
            *([link(words.plain("open-table"), live_url)] if live_url else []),
            button(words.plain("menu"), open_menu(table.id)),
        ]
    elif table.status == Status.FINISHED:
        story, keys = [*narrator.news(), words.html("game-over")], []
    else:
        story = endings.verdict(narrator)
        past, keys = [], [_new_table(words)]
    seats = [narrator.seat(position) for position in range(narrator.game.players)]
    heading = _heading(words, table)
    text = paragraphs(
        [heading, narrator.trump_line()], seats, narrator.table_lines(), [*past, *story]
    )
    return Content(text, keyboard(keys), narrator.scene(), fitting_caption([heading], past, story))


def nudge(words: Words, table: TableView, position: int, bot: str) -> Content:
    name = escape(Narrator(words, table).names[position])
    mention = Markup(f'<a href="tg://user?id={table.seats[position].person_id}">{name}</a>')
    return Content(words.html("nudge", name=mention), keyboard([my_cards(words, table.id, bot)]))


def result(words: Words, table: TableView) -> Content:
    narrator = Narrator(words, table)
    rematch = button(words.plain("rematch"), Rematch(table.id), style="primary")
    text = paragraphs(
        [_heading(words, table), *endings.verdict(narrator)],
        endings.series_line(narrator),
        endings.tally_lines(narrator),
    )
    return Content(text, keyboard([rematch, _new_table(words)], [calls.opener(words)]))


def _heading(words: Words, table: TableView) -> str:
    """A group knows its own title."""
    return table_heading(words, replace(table, title=""))


def _new_table(words: Words) -> Button:
    return button(words.plain("new-table"), OpenTable())
