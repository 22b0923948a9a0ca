"""The command menu and the bot's description, in every language."""

import logging
from collections.abc import Coroutine, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from telegram import (
    Bot,
    BotCommandScopeAllGroupChats,
    BotCommandScopeAllPrivateChats,
    BotCommandScopeChat,
    MenuButtonDefault,
    MenuButtonWebApp,
    WebAppInfo,
)
from telegram.error import TelegramError

from durak_bot.language.words import DEFAULT_LANGUAGE, catalogues, words_for
from durak_bot.service import queries
from durak_bot.service.actions import Service
from durak_bot.store import StoreUnavailable

from . import features
from .api import Api
from .failures import with_retries
from .registry import Listed, menu

log = logging.getLogger(__name__)

ATTEMPTS = 8


async def publish_profile(api: Api, service: Service, live_url: str | None) -> None:
    """Games work without it, so a failure is only logged."""
    calls = list(profile_calls(api.bot))
    calls.append(partial(set_menu_button, api.bot, live_url))
    with suppress(StoreUnavailable):
        # An owner who has not started the bot yet gets this menu on doing so.
        for owner in await queries.persons(service, service.access.owners):
            commands = menu(words_for(owner.speaks), Listed.IN_PRIVATE | Listed.FOR_OWNER)
            calls.append(partial(api.bot.set_my_commands, commands, BotCommandScopeChat(owner.id)))
    for call in calls:
        try:
            await with_retries(call, ATTEMPTS, api.tuning.pause_after)
        except TelegramError as error:
            log.warning("%s failed: %s", call.func.__name__, error)


async def set_menu_button(bot: Bot, live_url: str | None) -> bool:
    """Without a live table, it takes back only the button that an earlier run has set."""
    label = words_for(None).plain("play")
    if live_url:
        return await bot.set_chat_menu_button(None, MenuButtonWebApp(label, WebAppInfo(live_url)))
    current = await bot.get_chat_menu_button()
    is_ours = isinstance(current, MenuButtonWebApp) and current.text == label
    return is_ours and await bot.set_chat_menu_button(None, MenuButtonDefault())


def profile_calls(bot: Bot) -> Iterator[partial[Coroutine[Any, Any, bool]]]:
    features.declare_all()
    scopes = {
        Listed.IN_GROUPS: BotCommandScopeAllGroupChats(),
        Listed.IN_PRIVATE: BotCommandScopeAllPrivateChats(),
    }
    for code, words in catalogues().items():
        language = None if code == DEFAULT_LANGUAGE else code
        for listed, scope in scopes.items():
            yield partial(bot.set_my_commands, menu(words, listed), scope, language)
        yield partial(bot.set_my_description, words.plain("bot-description"), language)
        yield partial(bot.set_my_short_description, words.plain("bot-short-description"), language)
