"""Commands that only tell something, and /start."""

import re

from durak_bot.chat.screens import house_rules, pages
from durak_bot.chat.screens.board import HAND_LINK
from durak_bot.chat.screens.content import Content
from durak_bot.chat.screens.lobby import SEAT_LINK
from durak_bot.service import stats
from durak_bot.service.refusal import Refusal
from durak_bot.store.tables import Tie
from durak_bot.tableview import Pace, Status

from . import membership, running
from .request import Request

_LINK = re.compile(rf"({SEAT_LINK}|{HAND_LINK})([0-9]{{1,15}})")


async def start(request: Request, text: str) -> None:
    if not request.is_private and text == pages.ADDED_LINK:
        await membership.greet(request)
    elif request.is_private and (link := _LINK.fullmatch(text)):
        await _follow_link(request, link[1], int(link[2]))
    else:
        await show_help(request, text)


async def show_help(request: Request, _text: str) -> None:
    await request.send(pages.help_page(request.words, request.bot, request.is_private))


async def show_privacy(request: Request, _text: str) -> None:
    await request.send(Content(request.words.html("privacy", bot=request.bot, at=request.at)))


async def show_rules(request: Request, _text: str) -> None:
    """The rules of the sender's table, or else of the table here, or else of the chat."""
    work, chat = request.work, request.chat
    own = await work.tables_of(request.sender.id, Tie.LIVE)
    here = [
        table for table in await work.open_tables(chat.id) if table.topic_id == request.topic_id
    ]
    tables = here + [table for table in own if request.is_private or table.chat_id == chat.id]
    source = tables[-1] if tables else chat
    is_alone = tables[-1].is_private if tables else request.is_private
    limits = None if is_alone else work.timing.limits(Pace(source.pace))
    await request.send(house_rules.how_to_play(request.words, source.rules, limits))


async def show_stats(request: Request, _text: str) -> None:
    person = await request.person()
    scores = await stats.scores_of(
        request.work, person, None if request.is_private else request.chat.id
    )
    await request.send(pages.stats(request.words, person.name, scores, request.is_private))


async def show_top(request: Request, _text: str) -> None:
    if request.is_private:
        await show_stats(request, "")
    else:
        await request.send(pages.top(request.words, await stats.top(request.work, request.chat.id)))


async def hint(request: Request) -> None:
    raise Refusal("unknown-command")


async def _follow_link(request: Request, kind: str, table_id: int) -> None:
    """Writing in private has confirmed the sender's own held seats. A link itself seats nobody."""
    table = await request.work.table(table_id)
    if table.seat_of(request.sender.id) is None:
        raise Refusal("foreign-link" if kind == SEAT_LINK else "not-your-table")
    if table.status == Status.LOBBY:
        if table.ties()[request.sender.id] != Tie.LIVE:
            raise Refusal("foreign-link")
        await request.say("seat-confirmed")
    elif table.id not in request.work.changes.tables:
        await running.show_again(request, table, hand=True)
