"""One of each call that the bot makes, with its real screens, to learn what Telegram refuses."""

import asyncio
import json
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import NamedTuple

from telegram.error import TelegramError

from durak_bot.language.words import words_for
from durak_bot.screens import picture

from .api import Api
from .content import Content
from .failures import Failure, classify, pause_after
from .profile import profile_calls
from .samples import samples

_NOT_ALLOWED = (Failure.CHAT_GONE, Failure.MUTED, Failure.UPGRADED)
_SENT_AS_TEXT = ("welcome", "hand with a deadline", "mention")


class Trial(NamedTuple):
    method: str
    what: str
    error: TelegramError | None


class Rehearsal:
    def __init__(self, api: Api, chat_id: int, gap_seconds: float, live_url: str | None) -> None:
        self._api = api
        self._chat_id = chat_id
        self._gap_seconds = gap_seconds
        self._live_url = live_url if chat_id > 0 else None  # a group takes no such button
        self._sent: list[int] = []

    async def run(self) -> AsyncIterator[Trial]:
        """It stops early if the bot may not write in the chat at all."""
        for method, what, call in self._messages():
            yield (trial := await _try(method, what, call))
            if trial.error and not self._sent and classify(trial.error) in _NOT_ALLOWED:
                return
            await asyncio.sleep(self._gap_seconds)
        bot, chat_id = self._api.bot, self._chat_id
        for number, message_id in enumerate(self._sent, 1):
            delete = partial(self._api.delete, chat_id, message_id)
            yield await _try("deleteMessage", f"message {number}", delete)
        if chat_id < 0:
            admins = partial(bot.get_chat_administrators, chat_id)
            yield await _try("getChatAdministrators", "the admins", admins)
            yield await _try(
                "getChatMember", "the bot", partial(bot.get_chat_member, chat_id, bot.id)
            )
        for call in profile_calls(bot):
            method = call.func.__name__.title().replace("_", "")
            yield await _try(f"s{method[1:]}", call.args[-1] or "default", call)

    def _messages(self) -> list[tuple[str, str, Callable[[], Awaitable[object]]]]:
        """Most are edits, which leave less to delete."""
        words, bot = words_for(None), self._api.bot
        screens = samples(words, bot.username, bot.id, self._live_url)
        pictures = {what: screens.pop(what) for what in [*screens] if screens[what].scene}
        texts_sent = {what: screens.pop(what) for what in _SENT_AS_TEXT}
        board = pictures.pop("board")
        record = Content(words.html("record-caption")), ("durak-0.json", json.dumps({}))
        send, edit = self._send, self._edit_last
        return [
            *(("sendMessage", what, partial(send, it)) for what, it in texts_sent.items()),
            *(("editMessageText", what, partial(edit, it)) for what, it in screens.items()),
            *(("editMessageMedia", what, partial(edit, it)) for what, it in pictures.items()),
            ("sendPhoto", "board", partial(send, board)),
            ("sendDocument", "record, as a reply", partial(send, *record)),
        ]

    async def _send(self, content: Content, document: tuple[str, str] | None = None) -> None:
        message_id = await self._api.send(
            self._chat_id,
            None,
            content,
            photo=picture.draw(content.scene) if content.scene else None,
            document=document,
            silent=True,
            reply_to=self._sent[-1] if document and self._sent else None,
        )
        self._sent.append(message_id)

    async def _edit_last(self, content: Content) -> None:
        if not self._sent:
            raise TelegramError("no message could be sent, so there is none to edit")
        photo = picture.draw(content.scene) if content.scene else None
        await self._api.edit(self._chat_id, self._sent[-1], content, photo)


async def _try(method: str, what: str, call: Callable[[], Awaitable[object]]) -> Trial:
    """A short flood wait is sat out once."""
    for may_wait in (True, False):
        try:
            await call()
        except TelegramError as error:
            if not may_wait or classify(error) != Failure.FLOOD or pause_after(error, 1) > 60:
                return Trial(method, what, error)
            await asyncio.sleep(pause_after(error, 1))
        else:
            break
    return Trial(method, what, None)
