"""Messages, as people see them and as the bot gets them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from .errors import Json
from .files import File
from .keyboards import Button, Keyboard
from .markup import Entity

if TYPE_CHECKING:
    from .chats import Chat
    from .users import User

_MENTION = re.compile(r"tg://user\?id=([0-9]{1,19})")


@dataclass(frozen=True, slots=True)
class Content:
    """One version of a message. Two are equal if they look the same."""

    text: str = ""
    entities: tuple[Entity, ...] = ()
    keyboard: Keyboard = ()
    file: File | None = None
    html: str = field(default="", compare=False)
    at: float = field(default=0.0, compare=False)

    @property
    def buttons(self) -> list[Button]:
        return [button for row in self.keyboard for button in row]


@dataclass(eq=False, repr=False, slots=True)
class Message:
    """A live object: it shows each edit as soon as that is made."""

    chat: Chat
    id: int
    sender: User | None  # None for the bot
    versions: list[Content]
    sent_at: float
    date: int
    topic: int | None = None
    silent: bool = False
    reply_to: Message | None = None
    thread: int | None = None
    service: Json | None = None
    disguise: Json | None = None  # `from` and `sender_chat` of a post in a chat's name
    edited_at: float | None = None
    edit_date: int | None = None
    deleted: bool = False
    inline_id: str | None = None  # if its sender chose it from the bot's inline results

    def __repr__(self) -> str:
        author = self.sender.name if self.sender else "bot"
        labels = [button.text for button in self.buttons]
        return f"<Message {self.id} from {author}: {self.service or self.text!r} {labels}>"

    @property
    def content(self) -> Content:
        return self.versions[-1]

    @property
    def from_bot(self) -> bool:
        return self.sender is None

    @property
    def text(self) -> str:
        return self.content.text

    @property
    def html(self) -> str:
        return self.content.html

    @property
    def keyboard(self) -> Keyboard:
        return self.content.keyboard

    @property
    def buttons(self) -> list[Button]:
        return self.content.buttons

    @property
    def photo(self) -> bytes | None:
        file = self.content.file
        return file.data if file and file.kind == "photo" else None

    @property
    def document(self) -> tuple[str, bytes] | None:
        file = self.content.file
        return (file.name, file.data) if file and file.kind == "document" else None

    @property
    def mentions(self) -> list[int]:
        ids = (_mentioned_id(entity) for entity in self.content.entities)
        return [user_id for user_id in ids if user_id]

    @property
    def times(self) -> list[tuple[int, str]]:
        """Each `<tg-time>` as its Unix time and its format."""
        return [(e.unix_time, e.date_time_format) for e in self.content.entities if e.unix_time]

    def button(self, label: str) -> Button:
        """The first button with this label, or else the only one whose label contains it."""
        # A suit reads the same as an emoji and as a letter.
        unmarked = str.maketrans("", "", "\ufe0e\ufe0f")
        wanted, read = (
            label.translate(unmarked),
            [(b, b.text.translate(unmarked)) for b in self.buttons],
        )
        found = [button for button, text in read if text == wanted][:1]
        found = found or [button for button, text in read if wanted in text]
        if len(found) != 1:
            raise LookupError(f"{len(found)} buttons match {label!r} in {self!r}")
        return found[0]

    def to_json(self, *, with_reply: bool = True) -> Json:
        content = self.content
        message: Json = {
            "message_id": self.id,
            "from": self.sender.to_json() if self.sender else self.chat.world.bot,
            "chat": self.chat.to_json(),
            "date": self.date,
            **(self.disguise or {}),
            **(self.service or {}),
            **(content.file.to_json() if content.file else {}),
        }
        if self.edit_date:
            message["edit_date"] = self.edit_date
        if self.topic:
            message.update(message_thread_id=self.topic, is_topic_message=True)
        elif self.thread:
            message["message_thread_id"] = self.thread
        if self.reply_to and with_reply:
            message["reply_to_message"] = self.reply_to.to_json(with_reply=False)
        if content.text:
            message["caption" if content.file else "text"] = content.text
        if content.entities:
            entities = [self._entity_json(entity) for entity in content.entities]
            message["caption_entities" if content.file else "entities"] = entities
        if content.keyboard:
            rows = [[button.to_json() for button in row] for row in content.keyboard]
            message["reply_markup"] = {"inline_keyboard": rows}
        return message

    def _entity_json(self, entity: Entity) -> Json:
        found: Json = {"type": entity.type, "offset": entity.offset, "length": entity.length}
        if user := self.chat.world.users.get(_mentioned_id(entity)):
            found.update(type="text_mention", user=user.to_json())
        elif entity.url:
            found["url"] = entity.url
        elif entity.unix_time:
            found.update(unix_time=entity.unix_time, date_time_format=entity.date_time_format)
        return found


def _mentioned_id(entity: Entity) -> int:
    found = _MENTION.fullmatch(entity.url) if entity.url else None
    return int(found[1]) if found else 0
