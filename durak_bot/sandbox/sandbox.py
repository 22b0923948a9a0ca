"""The sandbox as its driver sees it."""

import asyncio
import random
import re
from collections.abc import Callable, Iterable
from typing import Self, TypeVar

from .delivery import Delivery
from .errors import Json
from .faults import Faults
from .files import File
from .groups import Group
from .limits import FloodControl, Limits
from .messaging import Messaging
from .profile import Profile
from .server import HOST, Method, Server
from .updates import CALLBACK_SECONDS
from .users import User
from .waiting import PATIENCE
from .webhook import Webhook
from .world import World

T = TypeVar("T")

TOKEN = "5000000001:sandbox-token-that-opens-nothing-real"


class Sandbox:
    """One bot's Telegram, on loopback. Use it with `async with`, from one event loop."""

    def __init__(
        self,
        *,
        limits: Limits | None = None,
        latency: float = 0.0,
        token: str = TOKEN,
        seed: int = 0,
        port: int = 0,
        bot_username: str = "durak_sandbox_bot",
        answer_seconds: float = CALLBACK_SECONDS,
        log_calls: bool = True,
        keep_history: bool = True,
    ) -> None:
        if not re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", token):
            raise ValueError("a token is the bot's id, a colon, then letters, digits, _ and -")
        self.token = token
        self.bot_id = int(token.partition(":")[0])
        self.bot_name = "Durak"
        self.bot_username = bot_username
        world = self._world = World(
            bot={
                "id": self.bot_id,
                "is_bot": True,
                "first_name": self.bot_name,
                "username": bot_username,
            },
            token=token,
            limits=limits or Limits(),
            latency=latency,
            seed=seed,
            answer_seconds=answer_seconds,
            keep_history=keep_history,
            keep_log=log_calls,
        )
        self.profile = Profile(world)
        self.faults = Faults(world.updates, random.Random(seed))
        self._webhook = Webhook(world, self.faults)
        methods = _methods(self.profile, Delivery(world, self._webhook), Messaging(world))
        self._server = Server(
            world, self.faults, methods, token=token, port=port, keep_log=log_calls
        )
        self.calls = self._server.calls
        self.counts = self._server.counts
        self.updates = world.updates.log

    async def __aenter__(self) -> Self:
        await self.start_listening()
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self.stop_listening()
        await self._webhook.close()

    async def start_listening(self) -> None:
        """Listen, on the same port as before if this is a restart."""
        await self._server.start()

    async def stop_listening(self) -> None:
        """Cut all connections and refuse new ones. Chats and pending updates stay."""
        await self._server.stop()

    @property
    def port(self) -> int:
        return self._server.port

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    @property
    def latency(self) -> float:
        return self._world.latency

    @latency.setter
    def latency(self, seconds: float) -> None:
        self._world.latency = seconds

    @property
    def limits(self) -> Limits:
        return self._world.flood.limits

    @limits.setter
    def limits(self, limits: Limits) -> None:
        self._world.flood = FloodControl(limits, self._world.clock)

    @property
    def main_web_app(self) -> str | None:
        """The address that a host would give @BotFather for the main Mini App."""
        return self._world.main_web_app

    @main_web_app.setter
    def main_web_app(self, url: str | None) -> None:
        self._world.main_web_app = url

    @property
    def inline_mode(self) -> bool:
        """The switch that a host would turn on with @BotFather."""
        return self._world.inline.is_on

    @inline_mode.setter
    def inline_mode(self, is_on: bool) -> None:
        self._world.inline.is_on = is_on

    @property
    def is_polled(self) -> bool:
        """Whether a `getUpdates` call is waiting right now."""
        return self._world.updates.is_polled

    @property
    def pending_updates(self) -> list[Json]:
        return [entry.update for entry in self._world.updates.pending()]

    @property
    def webhook_info(self) -> Json:
        return self._webhook.info()

    def add_user(
        self,
        name: str,
        *,
        language: str | None = "en",
        started: bool = False,
        last_name: str | None = None,
        username: str | None = None,
    ) -> User:
        return User(
            self._world,
            name,
            language=language,
            started=started,
            last_name=last_name,
            username=username,
        )

    def add_group(
        self,
        title: str,
        members: Iterable[User],
        *,
        admins: Iterable[User] | None = None,
        forum: bool = False,
        supergroup: bool = False,
        privacy: bool = False,
    ) -> Group:
        """A group without the bot. Unless `admins` is given, its first member is the only one."""
        return Group(
            self._world, title, members, admins, forum=forum, supergroup=supergroup, privacy=privacy
        )

    def advance(self, seconds: float) -> None:
        """Move Telegram's clock on: budgets refill, updates and taps expire, messages age."""
        self._world.clock.skipped += seconds
        self._world.changed.fire()

    def file(self, file_id: str) -> File | None:
        return self._world.files.get(file_id)

    def changed(self) -> asyncio.Future[None]:
        """The next call or change, anywhere."""
        return self._world.changed.wait()

    async def until(self, predicate: Callable[[], T | None], timeout: float | None = PATIENCE) -> T:
        """The predicate's first true value. It is tried at every call and every change."""
        try:
            return await self._world.changed.until(predicate, timeout)
        except TimeoutError:
            last = [(call.method, call.status, call.description) for call in self.calls[-5:]]
            raise TimeoutError(f"waited {timeout} s; the last calls were {last}") from None


def _methods(profile: Profile, delivery: Delivery, messaging: Messaging) -> dict[str, Method]:
    return {
        "getMe": profile.get_me,
        "setMyCommands": profile.set_my_commands,
        "deleteMyCommands": profile.delete_my_commands,
        "getMyCommands": profile.get_my_commands,
        "answerInlineQuery": messaging.answer_inline_query,
        "setChatMenuButton": profile.set_chat_menu_button,
        "getChatMenuButton": profile.get_chat_menu_button,
        "setMyDescription": profile.set_my_description,
        "setMyShortDescription": profile.set_my_short_description,
        "getUpdates": delivery.get_updates,
        "setWebhook": delivery.set_webhook,
        "deleteWebhook": delivery.delete_webhook,
        "getWebhookInfo": delivery.get_webhook_info,
        "sendMessage": messaging.send_message,
        "sendPhoto": messaging.send_photo,
        "sendDocument": messaging.send_document,
        "editMessageText": messaging.edit_message_text,
        "editMessageCaption": messaging.edit_message_caption,
        "editMessageMedia": messaging.edit_message_media,
        "editMessageReplyMarkup": messaging.edit_message_reply_markup,
        "deleteMessage": messaging.delete_message,
        "deleteMessages": messaging.delete_messages,
        "answerCallbackQuery": messaging.answer_callback_query,
        "getChatAdministrators": messaging.get_chat_administrators,
        "getChatMember": messaging.get_chat_member,
    }
