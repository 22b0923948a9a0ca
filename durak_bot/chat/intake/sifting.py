"""Cutting an update down to what the handlers need. Chatter and hands are never stored."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

ALLOWED_UPDATES = ("message", "callback_query", "my_chat_member")
COMMAND_LENGTH = 200
_COMMAND = re.compile(r"/([A-Za-z0-9_]{1,64})(?:@([A-Za-z0-9_]{1,64}))?(?=\s|$)")
_CHAT_TYPES = ("private", "group", "supergroup")
_LARGEST_ID = 2**63 - 1

Json = Mapping[str, Any]


class Sifted(NamedTuple):
    update_id: int
    chat_id: int
    update: dict[str, Any]


class Sieve:
    def __init__(self, bot_id: int, bot_name: str, commands: Collection[str]) -> None:
        self._bot_id = bot_id
        self._bot_name = bot_name.lower()
        self._commands = commands

    def sift(self, raw: Json) -> Sifted | None:
        """None for an update that asks for nothing. Raises ValueError for a malformed one."""
        try:
            update_id = _id(raw["update_id"])
            for kind, trim in (
                ("callback_query", _tap),
                ("message", self._message),
                ("my_chat_member", _membership),
            ):
                if kind in raw and (body := trim(raw[kind])):
                    chat = body.get("message", body).get("chat") or body["from"]
                    if chat.get("type", "private") in _CHAT_TYPES:
                        return Sifted(update_id, chat["id"], {"update_id": update_id, kind: body})
        except (KeyError, TypeError, AttributeError, IndexError) as error:
            raise ValueError("not an update of the Bot API") from error
        return None

    def _message(self, message: Json) -> dict[str, Any] | None:
        kept = _frame(message)
        if "from" in message:
            kept["from"] = _user(message["from"])
        if "sender_chat" in message:
            kept["sender_chat"] = _chat(message["sender_chat"])
        for name in ("migrate_to_chat_id", "migrate_from_chat_id"):
            if name in message:
                return kept | {name: _id(message[name])}
        if "left_chat_member" in message:
            return kept | {"left_chat_member": _user(message["left_chat_member"])}
        for member in message.get("new_chat_members", ()):
            if member["id"] == self._bot_id:
                return kept | {"new_chat_members": [_user(member)]}
        if "from" not in kept or "text" not in message or "forward_origin" in message:
            return None

        text, is_private = _text(message["text"]), kept["chat"]["type"] == "private"
        command = _COMMAND.match(text)
        if command and command[2] and command[2].lower() != self._bot_name:
            return None
        if command and command[1].lower() in self._commands:
            entity = {"type": "bot_command", "offset": 0, "length": command.end()}
            return kept | {"text": text[:COMMAND_LENGTH], "entities": [entity]}
        # Whoever addresses the bot gets a hint. What they wrote is not kept.
        return kept | {"text": "?"} if is_private or (command and command[2]) else None


def _tap(query: Json) -> dict[str, Any]:
    # The library takes empty data to match every pattern.
    data = _text(query.get("data", ""))[:64] or "-"
    kept = {
        "id": _text(query["id"]),
        "from": _user(query["from"]),
        "chat_instance": "",
        "data": data,
    }
    if message := query.get("message"):
        frame = _frame(message)
        if rows := message.get("reply_markup", {}).get("inline_keyboard"):
            # Of the keyboard it matters only whether it held this button.
            is_offered = any(key.get("callback_data") == data for row in rows for key in row)
            key = {"text": "?", "callback_data": data if is_offered else "?"}
            frame["reply_markup"] = {"inline_keyboard": [[key]]}
        return kept | {"message": frame}
    return kept


def _membership(change: Json) -> dict[str, Any]:
    def member(state: Json) -> dict[str, Any]:
        status = state["status"]
        if status in ("left", "kicked") or not state.get("is_member", True):
            status = "left"
        elif not state.get("can_send_messages", True) or not state.get("can_send_photos", True):
            status = "limited"
        else:
            status = "member"
        return {"status": status, "user": _user(state["user"])}

    return {
        "chat": _chat(change["chat"]),
        "from": _user(change["from"]),
        "date": 1,
        "old_chat_member": member(change["old_chat_member"]),
        "new_chat_member": member(change["new_chat_member"]),
    }


def _frame(message: Json) -> dict[str, Any]:
    # A date of 0 marks a message that the bot cannot access.
    frame = {
        "message_id": _id(message["message_id"]),
        "date": int(bool(message["date"])),
        "chat": _chat(message["chat"]),
    }
    # Plain reply threads have a thread id too.
    if message.get("is_topic_message") and "message_thread_id" in message:
        frame["message_thread_id"] = _id(message["message_thread_id"])
    return frame


def _chat(chat: Json) -> dict[str, Any]:
    title = {"title": _text(chat["title"])} if "title" in chat else {}
    return {"id": _id(chat["id"]), "type": _text(chat["type"]), **title}


def _user(user: Json) -> dict[str, Any]:
    language = {"language_code": _text(user["language_code"])} if user.get("language_code") else {}
    name = _text(user.get("first_name", ""))
    return {
        "id": _id(user["id"]),
        "is_bot": bool(user.get("is_bot")),
        "first_name": name,
        **language,
    }


def _id(value: object) -> int:
    if type(value) is not int or abs(value) > _LARGEST_ID:
        raise TypeError("not an id")
    return value


def _text(value: str) -> str:
    """Neither database stores half a surrogate pair, and PostgreSQL stores no NUL."""
    return value[:256].encode(errors="replace").decode().replace("\0", "")
