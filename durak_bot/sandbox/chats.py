"""What all chats have in common, and private chats."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Literal, TypeVar

from .errors import Json, bad_request, forbidden
from .messages import Content, Message
from .waiting import PATIENCE, Signal

if TYPE_CHECKING:
    from .users import User
    from .world import World

T = TypeVar("T")
Action = Literal["send", "edit", "read"]
Event = Literal["sent", "edited", "deleted"]
Listener = Callable[[Event, Message], object]


class Chat(ABC):
    def __init__(self, world: World, chat_id: int) -> None:
        self.world = world
        self.id = chat_id
        self.history: list[Message] = []
        self._live: dict[int, Message] = {}
        self._message_ids = world.message_ids
        self._listeners: list[Listener] = []
        self._changed = Signal()
        world.chats[chat_id] = self

    @property
    def messages(self) -> list[Message]:
        return list(self._live.values())

    @property
    def bot_messages(self) -> list[Message]:
        return [message for message in self._live.values() if message.from_bot]

    @property
    def last(self) -> Message | None:
        """The bot's newest message that is still there."""
        return next((found for found in reversed(self._live.values()) if found.from_bot), None)

    def find(self, message_id: int) -> Message | None:
        return self._live.get(message_id)

    def changed(self) -> asyncio.Future[None]:
        """The next send, edit or deletion here."""
        return self._changed.wait()

    async def until(self, predicate: Callable[[], T | None], timeout: float | None = PATIENCE) -> T:
        """Like `Sandbox.until`, but woken only by this chat."""
        try:
            return await self._changed.until(predicate, timeout)
        except TimeoutError:
            shown = self.messages[-5:]
            raise TimeoutError(f"waited {timeout} s in {self!r}, which ends with {shown}") from None

    def listen(self, listener: Listener) -> Callable[[], None]:
        """Call `listener(event, message)` at each change. Returns the way to stop."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    @abstractmethod
    def to_json(self) -> Json: ...

    @abstractmethod
    def check_access(self, action: Action, file_kind: str | None = None) -> None:
        """Raise what Telegram would answer if the bot may not do this here."""

    @abstractmethod
    def chat_member(self, user_id: int) -> Json:
        """What `getChatMember` says of this person, or of the bot."""

    @abstractmethod
    def reaches_bot(self, message: Message) -> bool: ...

    def check_topic(self, topic: int) -> None:
        raise bad_request("message thread not found")

    def thread_of(self, message: Message) -> int | None:
        """The thread that a reply to this message belongs to."""
        return None

    def post(
        self,
        sender: User | None,
        content: Content,
        *,
        topic: int | None = None,
        reply_to: Message | None = None,
        silent: bool = False,
        service: Json | None = None,
        disguise: Json | None = None,
    ) -> Message:
        clock = self.world.clock
        now, message_id = clock.now(), next(self._message_ids)
        message = Message(
            self,
            message_id,
            sender,
            [replace(content, at=now)],
            now,
            clock.date(),
            topic=message_id if service and "forum_topic_created" in service else topic,
            silent=silent,
            # A plain message in a topic looks like a reply to the topic's creation.
            reply_to=reply_to or (self.find(topic) if topic else None),
            thread=self.thread_of(reply_to) if reply_to else None,
            service=service,
            disguise=disguise,
        )
        self._live[message.id] = message
        if self.world.keep_history:
            self.history.append(message)
        self._announce("sent", message)
        return message

    def revise(self, message: Message, content: Content) -> None:
        message.edited_at, message.edit_date = self.world.clock.now(), self.world.clock.date()
        if not self.world.keep_history:
            message.versions.clear()
        message.versions.append(replace(content, at=message.edited_at))
        self._announce("edited", message)

    def erase(self, message: Message) -> None:
        if self._live.pop(message.id, None):
            message.deleted = True
            self._announce("deleted", message)

    def tell_bot(self, message: Message, kind: str = "message") -> None:
        if self.reaches_bot(message):
            self.world.updates.push(kind, message.to_json(), self.id)

    def tell_membership(self, by: User, old: Json, new: Json, member: User | None = None) -> None:
        """Without a `member`, the change is the bot's own."""
        who = member.to_json() if member else self.world.bot
        change = {
            "chat": self.to_json(),
            "from": by.to_json(),
            "date": self.world.clock.date(),
            "old_chat_member": {"user": who, **old},
            "new_chat_member": {"user": who, **new},
        }
        self.world.updates.push("chat_member" if member else "my_chat_member", change, self.id)
        self.world.changed.fire()

    def _announce(self, event: Event, message: Message) -> None:
        self._changed.fire()
        self.world.changed.fire()
        for listener in tuple(self._listeners):
            listener(event, message)


class PrivateChat(Chat):
    def __init__(self, world: World, user: User) -> None:
        super().__init__(world, user.id)
        self.user = user

    def __repr__(self) -> str:
        return f"<PrivateChat of {self.user.name}>"

    def to_json(self) -> Json:
        return {"id": self.id, "type": "private", **self.user.names()}

    def check_access(self, action: Action, file_kind: str | None = None) -> None:
        user = self.user
        if not user.started and not user.in_groups:
            raise bad_request("chat not found")
        if action == "read":
            return
        if user.deactivated:
            raise forbidden("user is deactivated")
        if user.blocked:
            raise forbidden("bot was blocked by the user")
        if not user.started:
            raise forbidden("bot can't initiate conversation with a user")

    def chat_member(self, user_id: int) -> Json:
        for who in (self.user.to_json(), self.world.bot):
            if who["id"] == user_id:
                return {"user": who, "status": "member"}
        raise bad_request("member not found")

    def reaches_bot(self, message: Message) -> bool:
        return True
