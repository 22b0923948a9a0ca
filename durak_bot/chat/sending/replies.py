"""Replies to commands and changes to dialogs: messages that are sent once, from the outbox."""

import math
from collections.abc import Callable
from dataclasses import replace

from telegram import BotCommandScopeChat
from telegram.error import ChatMigrated, TelegramError

from durak_bot.service import agenda
from durak_bot.table.phases import Playing

from ..content import Content
from ..failures import Failure
from ..orders import Orders, Reply
from .budgets import Kind
from .context import SendContext
from .lanes import Job

_KINDS = {"delete": Kind.DELETE, "menu": Kind.MENU, "call": Kind.CALL}


class ReplyJob(Job):
    def __init__(
        self,
        context: SendContext,
        chat_id: int,
        reply: Reply,
        on_done: Callable[[], None],
        is_late: bool,
    ) -> None:
        self.reply = reply
        self.kind = _KINDS.get(reply.action, Kind.REPLY)
        self.useful_until = math.inf
        self._context = context
        self._chat_id = chat_id
        self._on_done = on_done
        self._is_late = is_late
        self._is_done = False

    def __str__(self) -> str:
        return f"A reply ({self.reply.action})"

    def lifetime(self) -> float:
        return self._context.api.tuning.reply_lifetime

    def is_done(self) -> bool:
        return self._is_done

    def has_call(self) -> bool:
        is_late = self._context.service.clock() > self.useful_until
        return not (self._is_done or is_late)

    async def call(self) -> None:
        api, reply = self._context.api, self.reply
        content = Content(reply.text, reply.keyboard, caption=reply.text)
        is_late, self._is_late = self._is_late, True
        photo = await self._context.draw(reply.scene) if reply.scene else None
        if reply.action == "menu":
            await self._set_menu()
        elif reply.action == "send" or reply.message_id is None:
            await api.send(
                self._chat_id,
                reply.topic_id,
                content,
                photo=photo,
                document=reply.document,
                silent=self._chat_id < 0,
                reply_to=reply.message_id,
            )
            self._context.clutter.add(self._chat_id, reply.topic_id, content)
        elif reply.action == "edit":
            await api.edit(self._chat_id, reply.message_id, content, photo)
        elif self.kind == Kind.DELETE:
            await api.delete(self._chat_id, reply.message_id)
        else:
            await api.bot.edit_message_reply_markup(self._chat_id, reply.message_id)
        self._is_done = True
        if is_late and reply.action == "send" and self._chat_id > 0:
            # It may have landed below a hand that came meanwhile, and pushed it out of sight.
            await self._repost_hands()

    async def _set_menu(self) -> None:
        bot, scope = self._context.api.bot, BotCommandScopeChat(self._chat_id)
        if self.reply.commands:
            await bot.set_my_commands(self.reply.commands, scope)
        else:
            await bot.delete_my_commands(scope)

    async def _repost_hands(self) -> None:
        orders = Orders()
        for table in (await agenda.of(self._context.service, self._chat_id)).tables:
            seat = table.seat_of(self._chat_id)
            # Without a group, the lobby is in the player's chat too.
            if seat in table.people_with_cards and (isinstance(table, Playing) or not table.venue):
                orders.repost(table, seat)
        await self._context.order(orders)

    async def refused(self, failure: Failure, error: TelegramError) -> None:
        if failure == Failure.TOO_OLD:
            self.kind = Kind.REPLY  # it loses its buttons instead
            return
        if failure == Failure.NO_PHOTOS and self.reply.scene:
            self.reply = replace(self.reply, scene=None)
            return
        await self._context.report(failure, error, self._chat_id)
        if isinstance(error, ChatMigrated) and self.reply.action == "send":
            orders = Orders()
            orders.reply(error.new_chat_id, Reply("send", self.reply.text, self.reply.keyboard))
            await self._context.order(orders)
        self._is_done = True

    def give_up(self) -> None:
        self._is_done = True

    def left_lane(self) -> None:
        self._on_done()
