"""The command menu and the bot's description, in every language."""

import logging
from collections.abc import Iterator
from functools import partial
from typing import Any

from telegram.error import TelegramError

from durak_bot.chat.screens.pages import command_menu
from durak_bot.language.words import DEFAULT_LANGUAGE, catalogues

from .api import Api
from .failures import with_retries

log = logging.getLogger(__name__)

ATTEMPTS = 8


async def publish_profile(api: Api) -> None:
    """Games work without it, so a failure is only logged."""
    for method, fields in _calls():
        try:
            await with_retries(partial(api.call, method, **fields), ATTEMPTS)
        except TelegramError as error:
            log.warning("%s failed: %s", method, error)


def _calls() -> Iterator[tuple[str, dict[str, Any]]]:
    for code, words in catalogues().items():
        language = {} if code == DEFAULT_LANGUAGE else {"language_code": code}
        for scope, in_private in (("all_group_chats", False), ("all_private_chats", True)):
            menu = [{"command": c, "description": d} for c, d in command_menu(words, in_private)]
            yield "setMyCommands", {"commands": menu, "scope": {"type": scope}, **language}
        yield "setMyDescription", {"description": words.plain("bot-description"), **language}
        short = words.plain("bot-short-description")
        yield "setMyShortDescription", {"short_description": short, **language}
