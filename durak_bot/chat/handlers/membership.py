"""Telegram's word that somebody, or the bot, came or went, or that a group was upgraded."""

from durak_bot.chat.screens import pages
from durak_bot.service import groups, persons

from .request import Request


async def bot_status_changed(request: Request) -> None:
    """Intake has reduced each status to "left", "limited" or "member"."""
    change = request.update.my_chat_member
    if change is None:
        return
    before, now = change.old_chat_member.status, change.new_chat_member.status
    if now == "left":
        await (persons.lose if request.is_private else groups.bot_removed)(
            request.work, request.chat_id
        )
        return
    await request.enter()
    if not request.is_private and before != now:
        if before == "left":
            await greet(request)
        if before == "left" or now == "member":
            await groups.bot_may_write_again(request.work, request.chat.id)


async def greet(request: Request) -> None:
    if await groups.claim_greeting(request.work, request.chat):
        words = request.words
        await request.send(pages.greeting(words, words.html("greeting", bot=request.bot)))


async def member_left(request: Request) -> None:
    message = request.update.message
    if message and message.left_chat_member:
        await persons.leave_chat(request.work, message.left_chat_member.id, request.chat.id)


async def upgraded(request: Request) -> None:
    if message := request.update.message:
        old_id = message.migrate_from_chat_id or request.chat_id
        await groups.upgrade(request.work, old_id, message.migrate_to_chat_id or request.chat_id)
