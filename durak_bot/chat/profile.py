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


async def publish_profile(api: Api, service: Service) -> None:
    """Games work without it, so a failure is only logged."""
    calls = list(profile_calls(api.bot))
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
