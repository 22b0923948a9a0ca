"""The bot's own settings: its command menus and descriptions."""

import re

from . import mini_apps
from .chats import Chat
from .errors import Json, bad_request
from .groups import Group
from .users import User
from .world import World

MAX_COMMANDS = 100
MAX_COMMAND_DESCRIPTION = 256
MAX_DESCRIPTION = 512
MAX_SHORT_DESCRIPTION = 120

_COMMAND = re.compile(r"[a-z0-9_]{1,32}")
_LANGUAGE = re.compile(r"(?:[a-z]{2})?")

# Type, chat and user.
_Scope = tuple[str, int | None, int | None]


class Profile:
    """Descriptions are kept by language code, with "" for everyone else."""

    def __init__(self, world: World) -> None:
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.menu_button: Json = {"type": "commands"}  # of every private chat
        self._world = world
        self._menus: dict[tuple[_Scope, str], list[Json]] = {}

    def get_me(self, params: Json) -> Json:
        return self._world.bot | {
            "can_join_groups": True,
            "can_read_all_group_messages": False,
            "supports_inline_queries": self._world.inline.is_on,
            "has_main_web_app": self._world.main_web_app is not None,
        }

    def set_my_commands(self, params: Json) -> bool:
        commands = params["commands"]
        if len(commands) > MAX_COMMANDS:
            raise bad_request("BOT_COMMANDS_TOO_MUCH")
        for command in commands:
            if not _COMMAND.fullmatch(command["command"]):
                raise bad_request("BOT_COMMAND_INVALID")
            if not 1 <= len(command["description"].strip()) <= MAX_COMMAND_DESCRIPTION:
                raise bad_request("BOT_COMMAND_DESCRIPTION_INVALID")
        self._menus[self._scope(params), _language(params)] = commands
        return True

    def delete_my_commands(self, params: Json) -> bool:
        self._menus.pop((self._scope(params), _language(params)), None)
        return True

    def get_my_commands(self, params: Json) -> list[Json]:
        return self._menus.get((self._scope(params), _language(params)), [])

    def set_my_description(self, params: Json) -> bool:
        text = params.get("description", "")
        if len(text) > MAX_DESCRIPTION:
            raise bad_request("BOT_DESC_INVALID")
        self.descriptions[_language(params)] = text
        return True

    def set_my_short_description(self, params: Json) -> bool:
        text = params.get("short_description", "")
        if len(text) > MAX_SHORT_DESCRIPTION:
            raise bad_request("BOT_SHARETEXT_INVALID")
        self.short_descriptions[_language(params)] = text
        return True

    def set_chat_menu_button(self, params: Json) -> bool:
        button = params.get("menu_button", {"type": "default"})
        if button["type"] == "web_app" and not mini_apps.is_valid(button["web_app"]["url"]):
            raise bad_request("menu button Web App URL is invalid: Only HTTPS links are allowed")
        self.menu_button = button
        return True

    def get_chat_menu_button(self, params: Json) -> Json:
        return self.menu_button

    def menu(self, user: User, chat: Chat) -> dict[str, str]:
        """The commands that this person is offered here: the narrowest scope that has any."""
        for scope in _scopes(user, chat):
            for language in _languages(user):
                if commands := self._menus.get((scope, language)):
                    return {command["command"]: command["description"] for command in commands}
        return {}

    def description(self, user: User) -> str:
        own, default = _languages(user)
        return self.descriptions.get(own) or self.descriptions.get(default, "")

    def _scope(self, params: Json) -> _Scope:
        scope = params.get("scope", {"type": "default"})
        if "chat_id" in scope:
            self._world.chat(scope["chat_id"]).check_access("read")
        return scope["type"], scope.get("chat_id"), scope.get("user_id")


def _language(params: Json) -> str:
    language: str = params.get("language_code", "")
    if not _LANGUAGE.fullmatch(language):
        raise bad_request("invalid language code specified")
    return language


def _languages(user: User) -> tuple[str, str]:
    return (user.language or "")[:2].lower(), ""


def _scopes(user: User, chat: Chat) -> list[_Scope]:
    if not isinstance(chat, Group):
        return [("chat", chat.id, None), ("all_private_chats", None, None), ("default", None, None)]
    scopes: list[_Scope] = [
        ("chat_member", chat.id, user.id),
        ("chat_administrators", chat.id, None),
        ("chat", chat.id, None),
        ("all_chat_administrators", None, None),
        ("all_group_chats", None, None),
        ("default", None, None),
    ]
    return [scope for scope in scopes if user in chat.admins or "administrators" not in scope[0]]
