"""Telegram's word that somebody, or the bot, came or went, or that a group was upgraded."""

from dataclasses import replace

from durak_bot.service import queries
from durak_bot.service.people import groups, leaving
from durak_bot.table.refusals import Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.venue import Venue

from ..causes import ChatCause
from ..intake import incoming
from ..screens import pages
from .admins import membership
from .request import Request


async def bot_standing_changed(request: Request, change: incoming.BotStandingChanged) -> None:
    if change.now == "left":
        gone = leaving.lose if request.is_private else groups.bot_removed
        await request.perform(gone(change.chat_id))
    elif not request.is_private and change.before != change.now:
        if change.before == "left" or change.now == "member":
            for table in await queries.tables_in(request.service, request.chat.id):
                request.orders.repost(table)
            if tournament_id := await queries.tournament_in(request.service, request.chat.id):
                request.orders.repost_tournament(tournament_id)
            request.orders.catch_up(request.chat.id)
        if change.before == "left":
            await greet(request)


async def bot_added(request: Request, _added: incoming.BotAdded) -> None:
    await greet(request)


async def greet(request: Request) -> None:
    def send_greeting(is_news: bool) -> None:
        if is_news and refusal:
            request.refuse(refusal)
        elif is_news:
            words = request.words
            request.send(
                pages.greeting(words, words.html("greeting", bot=request.bot), request.bot)
            )

    refusal = None
    try:
        await queries.require_welcome(request.service, request.actor)
    except Refusal as unwelcome:
        refusal = unwelcome
    if venue := request.actor.venue:
        await request.perform(groups.welcome(venue), send_greeting)


async def member_left(request: Request, left: incoming.MemberLeft) -> None:
    if venue := request.actor.venue:
        await request.perform(leaving.leave_group(left.member_id, venue))


async def vouch(request: Request, venue: Venue) -> Actor | None:
    """The sender, for what they do in private about a group. None, and refused, if they are gone.

    Word that somebody has left a group does not always come.
    """
    standing = await membership(request.api, venue.group_id, request.speaker.id)
    if standing != "gone":
        return replace(request.actor, is_admin=standing == "admin")
    request.refuse(Refusal(ChatCause.LEFT_GROUP))
    await request.perform(leaving.leave_group(request.speaker.id, venue))
    return None


async def upgraded(request: Request, upgrade: incoming.Upgraded) -> None:
    await request.perform(groups.upgrade(upgrade.old_id, upgrade.new_id))
