"""The calls on a move's path.

They pass plain JSON through `do_api_request`. The library's typed methods would build an object
for each button on the way out and again on the way back, which is most of a call's CPU.
"""

import warnings
from collections.abc import Sequence
from typing import Any

from telegram import Bot, BotCommandScopeChat, InputFile, InputMediaPhoto

from durak_bot.language.words import plain_text

from .content import Button, Content, Row
from .tuning import Tuning

_ANY_CHAT = {"allow_user_chats": True, "allow_group_chats": True}
_NO_PREVIEW = {"is_disabled": True}
QUERY_CACHE_SECONDS = 10


def silence_library_advice() -> None:
    warnings.filterwarnings("ignore", message=r"Please use 'Bot\.\w+' instead")
    warnings.filterwarnings("ignore", message=r".*`retry_after` will be of type")


class Api:
    def __init__(self, bot: Bot, tuning: Tuning) -> None:
        self.bot = bot
        self.tuning = tuning

    async def call(self, method: str, timeout: float | None = None, /, **fields: Any) -> Any:
        seconds = timeout or self.tuning.call_timeout
        return await self.bot.do_api_request(method, fields, read_timeout=seconds)

    async def send(
        self,
        chat_id: int,
        topic_id: int | None,
        content: Content,
        *,
        photo: bytes | None = None,
        document: tuple[str, str] | None = None,
        silent: bool = False,
        reply_to: int | None = None,
    ) -> int:
        """Returns the new message's id."""
        fields: dict[str, Any] = {
            "chat_id": chat_id,
            "message_thread_id": topic_id,
            "parse_mode": "HTML",
            "disable_notification": silent or None,
            "reply_markup": _markup(content.keyboard) if content.keyboard else None,
        }
        if reply_to:
            fields["reply_parameters"] = {
                "message_id": reply_to,
                "allow_sending_without_reply": True,
            }
        if photo:
            file = InputFile(photo, "table.jpg")
            sent = await self.call("sendPhoto", photo=file, caption=content.caption, **fields)
        elif document:
            file = InputFile(document[1].encode(), document[0])
            sent = await self.call("sendDocument", document=file, caption=content.text, **fields)
        else:
            fields["link_preview_options"] = _NO_PREVIEW
            sent = await self.call("sendMessage", text=content.text, **fields)
        return int(sent["message_id"])

    async def edit(
        self, chat_id: int, message_id: int, content: Content, photo: bytes | None = None
    ) -> None:
        fields: dict[str, Any] = {
            "chat_id": chat_id,
            "message_id": message_id,
            "reply_markup": _markup(content.keyboard),
        }
        if photo:
            media = InputMediaPhoto(photo, content.caption, "HTML", filename="table.jpg")
            await self.call("editMessageMedia", media=media, **fields)
        else:
            fields["link_preview_options"] = _NO_PREVIEW
            await self.call("editMessageText", text=content.text, parse_mode="HTML", **fields)

    async def edit_inline(self, message_id: str, content: Content) -> None:
        fields = _text_of(content, "text") | {"reply_markup": _markup(content.keyboard)}
        await self.call("editMessageText", inline_message_id=message_id, **fields)

    async def answer_query(self, query_id: str, offers: Sequence[tuple[str, str, Content]]) -> None:
        """Each is a title, a description and its message. They name their sender and the time."""
        results = [
            {
                "type": "article",
                "id": str(number),
                "title": title,
                "description": plain_text(description),
                "input_message_content": _text_of(content, "message_text"),
                "reply_markup": _markup(content.keyboard),
            }
            for number, (title, description, content) in enumerate(offers)
        ]
        fields = {"results": results, "cache_time": QUERY_CACHE_SECONDS, "is_personal": True}
        await self.call("answerInlineQuery", inline_query_id=query_id, **fields)

    async def delete(self, chat_id: int, message_id: int) -> None:
        await self.call("deleteMessage", chat_id=chat_id, message_id=message_id)

    async def empty(self, chat_id: int, message_id: int, text: str, is_photo: bool) -> None:
        """Leave a message with this text, and no buttons."""
        edit = self.bot.edit_message_caption if is_photo else self.bot.edit_message_text
        shown: dict[str, Any] = {"caption" if is_photo else "text": text}
        await edit(chat_id=chat_id, message_id=message_id, parse_mode="HTML", **shown)

    async def set_menu(self, chat_id: int, commands: tuple[tuple[str, str], ...]) -> None:
        """With no commands, the chat gets the usual menu."""
        if commands:
            await self.bot.set_my_commands(commands, BotCommandScopeChat(chat_id))
        else:
            await self.bot.delete_my_commands(BotCommandScopeChat(chat_id))


def _text_of(content: Content, name: str) -> dict[str, Any]:
    return {name: content.text, "parse_mode": "HTML", "link_preview_options": _NO_PREVIEW}


def _markup(rows: tuple[Row, ...]) -> dict[str, Any]:
    return {"inline_keyboard": [[_button(key) for key in row] for row in rows]}


def _button(key: Button) -> dict[str, Any]:
    fields = {
        "text": key.label,
        "callback_data": key.data,
        "style": key.style,
        "url": key.url,
        "web_app": key.web_app and {"url": key.web_app},
        "switch_inline_query_chosen_chat": key.opens_inline and _ANY_CHAT,
    }
    return {name: value for name, value in fields.items() if value}
