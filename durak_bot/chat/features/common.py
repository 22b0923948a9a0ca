"""What several features put in their messages."""

import time

from durak_bot.language.words import Markup, Words, escape
from durak_bot.screens.names import heading, person_name
from durak_bot.screens.tournaments import TimeForm
from durak_bot.table.view import TableView

from ..content import Button, Content, button, keyboard, link, start_url
from ..context import Context
from ..registry import on_tap

GAMES_LINK, SEAT_LINK, HAND_LINK = "games", "seat", "hand"


# Telegram's format, and the text for a client that cannot show it.
_FORMS = {
    "second": ("T", "%H:%M:%S UTC"),
    "minute": ("t", "%H:%M UTC"),
    "day": ("wt", "%d.%m %H:%M UTC"),
    "date": ("wdt", "%d.%m %H:%M UTC"),
}


def moment(wall_time: float, form: TimeForm) -> Markup:
    code, fallback = _FORMS[form]
    utc = time.strftime(fallback, time.gmtime(wall_time))
    return Markup(f'<tg-time unix="{int(wall_time)}" format="{code}">{utc}</tg-time>')


def table_heading(words: Words, table: TableView) -> str:
    return f"<b>{escape(text)}</b>" if (text := heading(words, table)) else ""


def close_button(words: Words) -> Button:
    return button(words.plain("close"), dismiss())


@on_tap("dismiss", closes=True, is_open=True)
async def dismiss(ctx: Context) -> None:
    ctx.require_dialog()
    ctx.dismiss()


def invite_to_start(ctx: Context, parameter: str) -> None:
    """A bot cannot write first, so a place that is held comes with a link to it."""
    url, words = start_url(ctx.bot, parameter), ctx.words
    if ctx.is_tap:
        ctx.url = url
    else:
        text = words.html("seat-held", name=person_name(words, ctx.speaker.name))
        ctx.send(Content(text, keyboard([link(words.plain("open-bot"), url)])))
