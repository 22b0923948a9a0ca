"""The chats as data for the page. Text travels as text; the page never parses markup."""

import itertools
from collections.abc import Sequence
from dataclasses import asdict

from ..chats import Chat
from ..errors import Json
from ..groups import Group
from ..messages import Content, Message
from ..sandbox import Sandbox
from ..users import User

SHOWN_MESSAGES = 100


def snapshot(sandbox: Sandbox, group: Group, friends: Group, people: Sequence[User]) -> Json:
    return {
        "bot": {"name": sandbox.bot_name, "username": sandbox.bot_username},
        "group": {"title": group.title, "messages": _messages(group, sandbox.bot_name)},
        "friends": {"title": friends.title, "messages": _messages(friends, sandbox.bot_name)},
        "people": [
            {
                "id": person.id,
                "name": person.name,
                "language": person.language,
                "started": person.started,
                "waiting": _is_awaited(person),
                "description": sandbox.profile.description(person),
                "menus": {
                    "group": list(sandbox.profile.menu(person, group).items()),
                    "friends": [],
                    "private": list(sandbox.profile.menu(person, person.chat).items()),
                },
                "messages": _messages(person.chat, sandbox.bot_name),
            }
            for person in people
        ],
    }


def spans(content: Content) -> list[Json]:
    """The text, cut wherever an entity begins or ends."""
    units = content.text.encode("utf-16-le")
    cuts = {0, len(units) // 2}
    for entity in content.entities:
        cuts.update((entity.offset, entity.offset + entity.length))
    pieces = []
    for start, end in itertools.pairwise(sorted(cuts)):
        covering = [e for e in content.entities if e.offset <= start < e.offset + e.length]
        piece: Json = {
            "text": units[2 * start : 2 * end].decode("utf-16-le"),
            "styles": [entity.type for entity in covering],
            "url": next((entity.url for entity in covering if entity.url), None),
        }
        if "url" in piece["styles"]:
            piece["url"] = piece["text"]
        if time := next((entity for entity in covering if entity.date_time_format), None):
            if time.offset < start:
                continue  # The page writes the time once, in place of all its text.
            piece["time"] = {"unix": time.unix_time, "format": time.date_time_format}
        pieces.append(piece)
    return pieces


def _is_awaited(person: User) -> bool:
    """The bot points at whoever must move. Coloured buttons would not tell: Rematch is one."""
    newest = next((found for found in reversed(person.chat.bot_messages) if found.keyboard), None)
    return newest is not None and "👉" in newest.text


def _messages(chat: Chat, bot_name: str) -> list[Json]:
    return [_message(message, bot_name) for message in chat.messages[-SHOWN_MESSAGES:]]


def _message(message: Message, bot_name: str) -> Json:
    sender, file = message.sender, message.content.file
    author = sender.name if sender else bot_name
    pieces = spans(message.content)
    if sender and message.text.startswith("/start "):
        del pieces[1:]  # Telegram's apps hide what a link passes to the bot.
    return {
        "id": message.id,
        "sender": sender.id if sender else None,
        "author": author,
        "date": message.date,
        "version": message.edited_at or message.sent_at,
        "service": _service_text(author, message.service) if message.service else None,
        "spans": pieces,
        "keyboard": [[asdict(button) for button in row] for row in message.keyboard],
        "file": file
        and {
            "kind": file.kind,
            "url": f"/files/{file.id}",
            "name": file.name,
            "size": len(file.data),
            "width": file.width,
            "height": file.height,
        },
    }


def _service_text(author: str, service: Json) -> str:
    if added := service.get("new_chat_members"):
        return f"{author} added {added[0]['first_name']}"
    if "write_access_allowed" in service:
        return f"{author} allowed the bot to write"
    return f"{author} changed the group"
