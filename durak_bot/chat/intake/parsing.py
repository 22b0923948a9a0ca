"""From the Bot API's updates to the few named fields that the bot keeps."""

import json
import re
import zlib
from collections.abc import Collection, Mapping
from typing import Any

from .. import incoming
from ..incoming import BotStanding, Incoming

ALLOWED_UPDATES = ("message", "callback_query", "inline_query", "my_chat_member", "chat_member")
COMMAND_LENGTH = 200
_COMMAND = re.compile(r"/([A-Za-z0-9_]{1,64})(?:@([A-Za-z0-9_]{1,64}))?(?=\s|$)")
_CHAT_TYPES = ("private", "group", "supergroup")
_LARGEST_ID = 2**63 - 1

Json = Mapping[str, Any]


class UpdateParser:
    def __init__(
        self,
        bot_id: int,
        bot_name: str,
        commands: Collection[str],
        private_commands: Collection[str] = (),
    ) -> None:
        """In a group, a private command such as /ban is taken to be meant for another bot."""
        self._private_commands = private_commands
        self._bot_id = bot_id
        self._bot_name = bot_name.lower()
        self._commands = commands

    def parse(self, raw: Json) -> Incoming | None:
        """None for an update that asks for nothing. Raises ValueError for a malformed one."""
        try:
            update_id = _id(raw["update_id"])
            for kind, read in (
                ("callback_query", _tap),
                ("inline_query", _query),
                ("message", self._message),
                ("my_chat_member", _bot_standing),
                ("chat_member", _member_change),
            ):
                if (body := raw.get(kind)) is not None:
                    frame = _frame(body.get("message") or body, body.get("from"))
                    return read(body, frame | {"update_id": update_id}) if frame else None
        except (KeyError, TypeError, AttributeError, IndexError) as error:
            raise ValueError("not an update of the Bot API") from error
        return None

    def read_stored(self, payload: str) -> Incoming | None:
        """Raises ValueError for a payload that no version stored."""
        stored = json.loads(payload)
        if "kind" in stored:
            return incoming.from_fields(**stored)
        # Schema 0001 stored the Bot API's own form, with marks in place of what was cut.
        message = stored.get("message") or stored.get("callback_query", {}).get("message", {})
        message["is_topic_message"] = True
        if message.get("text") == "?":
            message["text"] = f"/_@{self._bot_name}"
        if change := stored.get("my_chat_member"):
            for member in (change["old_chat_member"], change["new_chat_member"]):
                member["can_send_messages"] = member["status"] != "limited"
        return self.parse(stored)

    def _message(self, message: Json, frame: dict[str, Any]) -> Incoming | None:
        if "migrate_to_chat_id" in message or "migrate_from_chat_id" in message:
            old_id = _id(message.get("migrate_from_chat_id", frame["chat_id"]))
            new_id = _id(message.get("migrate_to_chat_id", frame["chat_id"]))
            return incoming.Upgraded(**frame, old_id=old_id, new_id=new_id)
        if "write_access_allowed" in message:
            return incoming.WritingAllowed(**frame)
        if "left_chat_member" in message:
            return incoming.MemberLeft(**frame, member_id=_id(message["left_chat_member"]["id"]))
        if any(member["id"] == self._bot_id for member in message.get("new_chat_members", ())):
            return incoming.BotAdded(**frame)
        if "from" not in message or "text" not in message or "forward_origin" in message:
            return None

        text = _text(message["text"])
        command = _COMMAND.match(text)
        if command and command[2] and command[2].lower() != self._bot_name:
            return None
        frame["sent_as"] = _id(message["sender_chat"]["id"]) if "sender_chat" in message else None
        name, is_private = (
            command[1].lower() if command else "",
            message["chat"]["type"] == "private",
        )
        if command and (name in self._commands or (is_private and name in self._private_commands)):
            words = " ".join(text[command.end() : COMMAND_LENGTH].split())
            return incoming.Said(**frame, command=name, words=words, **_replied(message, name))
        is_addressed = is_private or (command and command[2])
        return incoming.Said(**frame, command=None) if is_addressed else None


def _replied(message: Json, command: str) -> dict[str, Any]:
    """Only /stats is about somebody else. In a topic, any message answers the topic's creation."""
    answered = message.get("reply_to_message") or {}
    person = answered.get("from") or {}
    is_person = person and not person.get("is_bot") and "sender_chat" not in answered
    if command != "stats" or not is_person or "forum_topic_created" in answered:
        return {}
    return {"replied_id": _id(person["id"]), "replied_name": _text(person.get("first_name", ""))}


def _tap(query: Json, frame: dict[str, Any]) -> Incoming:
    if "sender_id" not in frame:
        raise KeyError("from")
    data, message, is_offered = _text(query.get("data", ""))[:64], query.get("message"), None
    if "inline_message_id" in query:
        frame["inline_id"] = _text(query["inline_message_id"])
    # A date of 0 marks a message that the bot cannot access.
    if message and message["date"]:
        rows = message.get("reply_markup", {}).get("inline_keyboard", ())
        is_offered = any(key.get("callback_data") == data for row in rows for key in row)
        shown = json.dumps([message.get("text") or message.get("caption"), rows])
        frame["screen"] = f"{zlib.crc32(shown.encode()):x}"
        frame["drawn_at"] = _id(message.get("edit_date") or message["date"])
    return incoming.Tap(**frame, query_id=_text(query["id"]), data=data, is_offered=is_offered)


def _query(query: Json, frame: dict[str, Any]) -> Incoming:
    return incoming.Query(**frame, query_id=_text(query["id"]), text=_text(query["query"]))


def _bot_standing(change: Json, frame: dict[str, Any]) -> Incoming:
    before, now = (_standing(change[f"{when}_chat_member"]) for when in ("old", "new"))
    return incoming.BotStandingChanged(**frame, before=before, now=now)


def _member_change(change: Json, frame: dict[str, Any]) -> Incoming | None:
    member = change["new_chat_member"]
    if _standing(member) != "left":
        return None
    return incoming.MemberLeft(**frame, member_id=_id(member["user"]["id"]))


def _standing(member: Json) -> BotStanding:
    if member["status"] in ("left", "kicked") or not member.get("is_member", True):
        return "left"
    may_send = member.get("can_send_messages", True) and member.get("can_send_photos", True)
    return "member" if may_send else "limited"


def _frame(place: Json, sender: Json | None) -> dict[str, Any] | None:
    """The fields that every update has. None for a kind of chat in which the bot does not play."""
    frame: dict[str, Any] = {}
    if sender:
        frame["chat_id"] = frame["sender_id"] = _id(sender["id"])
        frame["sender_name"] = _text(sender.get("first_name", ""))
        frame["sender_language"] = _text(sender.get("language_code") or "") or None
    if sender and "chat" not in place:
        return frame
    if place["chat"]["type"] not in _CHAT_TYPES:
        return None
    frame["chat_id"], frame["title"] = (
        _id(place["chat"]["id"]),
        _text(place["chat"].get("title", "")),
    )
    if "message_id" in place:
        frame["message_id"] = _id(place["message_id"])
    # Plain reply threads have a thread id too.
    if place.get("is_topic_message") and "message_thread_id" in place:
        frame["topic_id"] = _id(place["message_thread_id"])
    return frame


def _id(value: object) -> int:
    if type(value) is not int or abs(value) > _LARGEST_ID:
        raise TypeError("not an id")
    return value


def _text(value: str) -> str:
    """Neither database stores half a surrogate pair, and PostgreSQL stores no NUL."""
    return value[:256].encode(errors="replace").decode().replace("\0", "")
