"""People, and all that they can do in a Telegram client."""

import asyncio

from . import mini_apps
from .chats import Chat, PrivateChat
from .errors import Json
from .groups import Group
from .inline import InlineResult
from .keyboards import Button
from .links import deep_link
from .markup import parse_typed
from .messages import Content, Message
from .taps import Answer, Tap
from .waiting import PATIENCE
from .world import World

_MEMBER: Json = {"status": "member"}
_BLOCKED: Json = {"status": "kicked", "until_date": 0}


class User:
    """What no client could do raises ValueError."""

    def __init__(
        self,
        world: World,
        name: str,
        *,
        language: str | None,
        started: bool,
        last_name: str | None,
        username: str | None,
    ) -> None:
        self._world = world
        self.id = next(world.peer_ids)
        self.name = name
        self.last_name = last_name
        self.username = username
        self.language = language
        self.started = started
        self.blocked = False
        self.deactivated = False
        self.in_groups = False
        self.chat = PrivateChat(world, self)
        world.users[self.id] = self

    def __repr__(self) -> str:
        return f"<User {self.name}>"

    def names(self) -> Json:
        names = {"first_name": self.name, "last_name": self.last_name, "username": self.username}
        return {key: value for key, value in names.items() if value is not None}

    def to_json(self) -> Json:
        user = {"id": self.id, "is_bot": False, **self.names()}
        if self.language:
            user["language_code"] = self.language
        return user

    def say(
        self,
        chat: Chat,
        text: str,
        *,
        topic: int | None = None,
        anonymous: bool = False,
        reply_thread: Message | None = None,
    ) -> Message:
        """Write in a chat. In private, that lets the bot write back."""
        self._check_can_write(chat)
        content = _typed(text)
        topic = topic or (reply_thread.topic if reply_thread else None)
        if topic and not (isinstance(chat, Group) and chat.has_topic(topic)):
            raise ValueError(f"{chat!r} has no topic {topic}")
        disguise = None
        if anonymous:
            if not isinstance(chat, Group) or self not in chat.admins:
                raise ValueError(f"{self!r} is not an admin of {chat!r}, so cannot be anonymous")
            disguise = chat.anonymous_disguise()
        if chat is self.chat:
            self.started = True
        message = chat.post(self, content, topic=topic, reply_to=reply_thread, disguise=disguise)
        chat.tell_bot(message)
        return message

    def edit(self, message: Message, text: str) -> None:
        if message.sender is not self:
            raise ValueError(f"{self!r} did not write {message!r}")
        message.chat.revise(message, _typed(text))
        message.chat.tell_bot(message, "edited_message")

    def delete(self, message: Message) -> None:
        """The bot is not told."""
        message.chat.erase(message)

    def tap(self, message: Message, button: Button | str) -> Tap:
        """Press a button, by label or as kept from any version of the message.

        A URL button is not the bot's to answer: a link to the bot is opened, and the tap comes
        back answered with the address. For a Mini App, that is the one that a client would load.
        """
        if isinstance(button, str):
            button = message.button(button)
        if button.opens_inline:
            tap = Tap("", None, self._world.clock.now())
            tap.settle(Answer(), tap.at)  # the client asks for a chat; then comes `query`
            return tap
        if (url := button.url or button.web_app) is None:
            return self.tap_data(message, button.data or "")
        link = deep_link(url, self._world.bot_username)
        if button.web_app or (link and link.action == "startapp"):
            url = self.launch(url)
        elif link and link.action != "startgroup":
            self.open_link(url)
        tap = Tap("", None, self._world.clock.now())
        tap.settle(Answer(url=url), tap.at)
        return tap

    def tap_data(self, message: Message, data: str, *, inaccessible: bool = False) -> Tap:
        """Send any callback data for any message, as an altered client can."""
        tap = self._world.taps.open(data)
        chat = message.chat
        query = {
            "id": tap.id,
            "from": self.to_json(),
            "message": {"chat": chat.to_json(), "message_id": message.id, "date": 0}
            if inaccessible
            else message.to_json(),
            "chat_instance": str(chat.id * 31),
            "data": data,
        }
        if message.inline_id:
            del query["message"]
            query["inline_message_id"] = message.inline_id
        tap.update = self._world.updates.push("callback_query", query, self.id)
        self._world.changed.fire()
        return tap

    def open_link(self, url: str, group: Group | None = None) -> Message | None:
        """Follow a link to the bot and press Start. A `startgroup` link needs the group."""
        username = self._world.bot_username
        link = deep_link(url, username)
        if link is None:
            raise ValueError(f"{url!r} does not lead to @{username}")
        if link.action == "startgroup":
            if group is None:
                raise ValueError("a startgroup link needs the group to add the bot to")
            if not group.has_bot:
                group.add_bot(self)
            return self.say(group, f"/start@{username} {link.payload}")
        if link.action is None and self.started and not self.blocked:
            return None  # A plain link only opens the chat.
        self.unblock()
        return self.say(self.chat, f"/start {link.payload}")

    def launch(self, url: str) -> str:
        """The signed address that a client loads for a Mini App's button, or a `startapp` link."""
        world, start_param = self._world, None
        if link := deep_link(url, world.bot_username):
            if link.action != "startapp" or world.main_web_app is None:
                raise ValueError(f"{url!r} opens no Mini App")
            url, start_param = world.main_web_app, link.payload
        signed = mini_apps.init_data(world.token, self.to_json(), world.clock.date(), start_param)
        return mini_apps.launch_url(url, signed, start_param)

    async def query(self, text: str = "") -> list[InlineResult]:
        """Type the bot's name and this text, and wait for what it offers."""
        query, answer = self._world.inline.ask(self.to_json(), text)
        self._world.updates.push("inline_query", query, self.id)
        self._world.changed.fire()
        return await asyncio.wait_for(answer, PATIENCE)

    def send_inline(self, chat: Chat, result: InlineResult) -> Message:
        """The bot is not told, and need not be in that chat."""
        self._check_can_write(chat)
        message = chat.post(self, result.content)
        self._world.inline.note_sent(message)
        return message

    def allow_writing(self) -> None:
        """Say yes to a Mini App that asks for leave to write."""
        self.started, service = True, {"write_access_allowed": {"from_request": True}}
        self.chat.tell_bot(self.chat.post(self, Content(""), service=service))

    def join(self, group: Group) -> None:
        group.add_member(self)

    def leave(self, group: Group, *, silent: bool = False) -> None:
        group.remove_member(self, by=self, silent=silent)

    def block(self, *, silent: bool = False) -> None:
        """With `silent`, the bot finds out only when a call fails."""
        if not self.blocked:
            self.blocked = True
            if not silent:
                self.chat.tell_membership(self, _MEMBER, _BLOCKED)

    def unblock(self) -> None:
        if self.blocked:
            self.blocked = False
            self.chat.tell_membership(self, _BLOCKED, _MEMBER)

    def deactivate(self) -> None:
        """Delete the account. The bot is not told."""
        self.deactivated = True

    def _check_can_write(self, chat: Chat) -> None:
        if self.deactivated:
            raise ValueError(f"{self!r} has deleted the account")
        if isinstance(chat, Group):
            if chat.successor or chat.deleted:
                raise ValueError(f"{chat!r} was upgraded or deleted")
            if self not in chat.members:
                raise ValueError(f"{self!r} is not in {chat!r}")
        elif chat is not self.chat:
            raise ValueError(f"{self!r} cannot write in {chat!r}")
        elif self.blocked:
            raise ValueError(f"{self!r} must unblock the bot first")


def _typed(text: str) -> Content:
    content = Content(*parse_typed(text))
    if not content.text:
        raise ValueError("a message cannot be empty")
    return content
