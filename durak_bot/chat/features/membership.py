"""Telegram's word that somebody, or the bot, came or went, or that a group was upgraded."""

from durak_bot.service import locking, queries
from durak_bot.service.people import groups, leaving

from ..context import Context
from ..incoming import BotAdded, BotStandingChanged, MemberLeft, Upgraded, WritingAllowed
from ..registry import on_event
from .welcome import greet


@on_event
async def bot_standing_changed(ctx: Context, change: BotStandingChanged) -> None:
    if change.now == "left":
        gone = leaving.lose if ctx.is_private else groups.bot_removed
        await ctx.perform(gone(change.chat_id))
    elif not ctx.is_private and change.before != change.now:
        if change.before == "left" or change.now == "member":
            for table in await queries.tables_here(ctx.service, ctx.venue, ctx.speaker.id):
                ctx.orders.repost(table)
            if tournament_id := await queries.tournament_in(ctx.service, ctx.chat.id):
                ctx.orders.repost_tournament(tournament_id)
            ctx.orders.catch_up(ctx.chat.id)
        if change.before == "left":
            await greet(ctx)


@on_event
async def bot_added(ctx: Context, _added: BotAdded) -> None:
    await greet(ctx)


@on_event
async def member_left(ctx: Context, left: MemberLeft) -> None:
    if venue := ctx.venue:
        await ctx.perform(leaving.leave_group(left.member_id, venue))


@on_event
async def upgraded(ctx: Context, upgrade: Upgraded) -> None:
    await ctx.perform(groups.upgrade(upgrade.old_id, upgrade.new_id))


@on_event
async def writing_allowed(ctx: Context, _allowed: WritingAllowed) -> None:
    """On the page, by somebody who has not started the bot."""
    await ctx.perform(locking.sign_up(ctx.actor))
