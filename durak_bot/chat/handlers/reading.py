"""Commands that only tell something, and /start."""

import re

from durak_bot.service import visits
from durak_bot.service.people import stats
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Refusal, Why
from durak_bot.table.seats import Involvement

from .. import commands
from ..causes import ChatWhy
from ..screens import house_rules, pages
from ..screens.board import HAND_LINK
from ..screens.content import Content
from ..screens.lobby import SEAT_LINK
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
    menu = commands.menu(request.commands, request.words, request.is_private)
    request.send(pages.help_page(request.words, request.bot, request.is_private, menu))


async def show_privacy(request: Request, _text: str) -> None:
    request.send(Content(request.words.html("privacy", bot=request.bot, at=request.at)))


async def show_rules(request: Request, _text: str) -> None:
    """The rules of the sender's table, or else of the table here, or else of the chat."""
    nearby = await running.tables_nearby(request)
    own = running.involving(request, nearby, Involvement.LIVE)
    table = next(reversed(own or running.in_this_topic(request, nearby)), None)
    source = table or request.chat
    is_alone = table.venue is None if table else request.is_private
    limits = None if is_alone else request.service.timing.limits(source.pace)
    request.send(house_rules.how_to_play(request.words, source.rules, limits))


async def show_stats(request: Request, _text: str) -> None:
    scores = await stats.scores_of(request.service, request.actor)
    request.send(pages.stats(request.words, request.speaker.name, scores, request.is_private))


async def show_top(request: Request, text: str) -> None:
    if request.is_private:
        await show_stats(request, text)
    else:
        request.send(pages.top(request.words, await stats.top(request.service, request.chat.id)))


async def _follow_link(request: Request, kind: str, table_id: int) -> None:
    """Writing in private confirms the sender's own held seats. A link itself seats nobody."""

    def welcome(table: Table) -> None:
        if not isinstance(table, Lobby):
            running.show_again(request, table, hand=True)
        elif running.involving(request, [table], Involvement.LIVE):
            request.say("seat-confirmed")
        else:
            request.refuse(Refusal(ChatWhy.FOREIGN_LINK))

    def refuse(refusal: Refusal) -> None:
        is_foreign = kind == SEAT_LINK and refusal.cause == Why.NOT_YOUR_TABLE
        request.refuse(Refusal(ChatWhy.FOREIGN_LINK) if is_foreign else refusal)

    await request.perform(visits.look_at(request.actor, table_id), welcome, refuse)
