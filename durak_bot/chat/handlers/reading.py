"""Commands that only tell something, and /start."""

import re

from durak_bot.service import visits
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.seats import Involvement

from .. import buttons, commands
from ..causes import ChatCause
from ..content import Content, paragraphs, start_url
from ..screens import house_rules, lessons, pages
from ..screens.board import HAND_LINK
from ..screens.calls import CALL_LINK
from ..screens.games import GAMES_LINK
from ..screens.lobby import INVITATION_LINK, SEAT_LINK
from ..screens.tournament import ENTRY_LINK
from . import company, membership, running
from .request import Request

_STARTED_FOR = {ENTRY_LINK: "entry-confirmed", CALL_LINK: "call-confirmed"}
_LINK = re.compile(rf"({SEAT_LINK}|{HAND_LINK})([0-9]{{1,15}})")


async def start(request: Request, text: str) -> None:
    if not request.is_private and text == pages.ADDED_LINK:
        await membership.greet(request)
    elif not request.is_private:
        await show_help(request, text)
    elif link := _LINK.fullmatch(text):
        follow = visits.follow_link(request.actor, int(link[2]))
        await request.perform(follow, lambda table: _welcome(request, link[1], table))
    elif text.startswith(INVITATION_LINK):
        await company.follow_invitation(request, text.removeprefix(INVITATION_LINK))
    elif text == GAMES_LINK:
        await running.list_games(request, text)
    else:
        if text == lessons.LEARN_LINK:
            request.send(lessons.lesson(request.words, 0))
        elif text in _STARTED_FOR:
            request.send(pages.started(request.words, request.words.html(_STARTED_FOR[text])))
        else:
            request.send(pages.welcome(request.words, request.bot))
        if request.is_owner:
            request.set_menu(request.speaker.language)
        await request.perform(visits.sign_up(request.actor))


async def welcome(request: Request, _tap: buttons.Welcome) -> None:
    request.require_private()
    request.send(pages.welcome(request.words, request.bot))


async def how_to_play(request: Request, _tap: buttons.HowToPlay) -> None:
    if request.is_private:
        request.send(lessons.lesson(request.words, 0))
    else:
        request.url = start_url(request.bot, lessons.LEARN_LINK)


async def turn_lesson(request: Request, tap: buttons.Lesson) -> None:
    request.require_dialog()
    if tap.number >= len(lessons.PAGES) or not request.is_private:
        raise Refusal(Cause.STALE)
    request.show(lessons.lesson(request.words, tap.number))


async def show_help(request: Request, _text: str) -> None:
    menu = commands.menu(request.commands, request.words, request.is_private)
    request.send(pages.help_page(request.words, request.bot, request.is_private, menu))


async def show_privacy(request: Request, _text: str) -> None:
    words, is_known = request.words, not request.actor.is_anonymous
    ids = [
        words.html("own-id", id=str(request.speaker.id)) if is_known else "",
        "" if request.is_private else words.html("group-id", id=str(request.chat.id)),
    ]
    request.send(Content(paragraphs(words.html("privacy", bot=request.bot, at=request.at), ids)))


async def show_rules(request: Request, _text: str) -> None:
    """The rules of the sender's table, or else of the table here, or else of the chat."""
    nearby = await running.tables_nearby(request)
    own = running.involving(request, nearby, Involvement.LIVE)
    table = next(reversed(own or running.in_this_topic(request, nearby)), None)
    source = table or request.chat
    is_alone = table.venue is None and table.is_solo if table else request.is_private
    limits = None if is_alone else request.service.timing.limits(source.pace)
    page = house_rules.how_to_play(request.words, source.rules, limits)
    request.send(pages.with_way_on(request.words, page, request.at))


def _welcome(request: Request, kind: str, table: Table | None) -> None:
    """Writing in private has confirmed the sender's own held seats. A link itself seats nobody."""
    if table is None or not table.is_open:
        request.refuse(Refusal(Cause.TABLE_ENDED))
    elif isinstance(table, Lobby):
        if running.involving(request, [table], Involvement.LIVE):
            request.send(pages.started(request.words, request.words.html("seat-confirmed")))
        else:
            request.refuse(Refusal(ChatCause.FOREIGN_LINK))
    elif request.actor.seat_at(table):
        running.show_again(request, table, hand=True)
    else:
        request.refuse(Refusal(ChatCause.DEALT_WITHOUT_YOU, link=kind))
