"""A person's finished games, behind /games."""

from durak_bot.language.words import Words, escape
from durak_bot.screens.history import how_it_ended, where_and_when
from durak_bot.service.people import history
from durak_bot.service.people.history import PastGames
from durak_bot.table.requests import PlayAlone, ShowReplay

from ..content import Button, Content, button, in_rows, keyboard, paragraphs
from ..context import Context
from ..registry import on_tap
from .common import close_button


def opener(words: Words) -> Button:
    return button(words.plain("past-games"), turn_back(0))


def past_games(words: Words, past: PastGames) -> Content:
    lines, keys = [], []
    for number, (table, day) in enumerate(past.games, 1):
        result = words.html("past-result", how=how_it_ended(table))
        lines.append(f"{number}. {escape(where_and_when(words, table, day))} · {result}")
        keys.append(button(str(number), ShowReplay(table.id)))
    older = [button(words.plain("older-games"), turn_back(past.older))] if past.older else []
    play = [] if keys else [button(words.plain("play-computer"), PlayAlone())]
    how = words.html("past-how" if keys else "past-none")
    text = paragraphs(f"<b>{words.html('past-games')}</b>", lines, how)
    return Content(text, keyboard(*in_rows(keys, 5), play, [*older, close_button(words)]))


@on_tap("past")
async def turn_back(ctx: Context, below: int) -> None:
    ctx.require_private()
    past = await history.past_games(ctx.service, ctx.speaker.id, below)
    ctx.show(past_games(ctx.words, past), "games")
