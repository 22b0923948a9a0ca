"""The first contact with Telegram."""

import asyncio
import itertools
import logging

from telegram.error import InvalidToken, TelegramError
from telegram.ext import ApplicationBuilder
from telegram.request import BaseRequest

from durak_bot.errors import HostError

from .api import silence_library_advice
from .failures import pause_after
from .intake.dispatcher import App
from .intake.source import TOKEN_REJECTED

log = logging.getLogger(__name__)


def build_application(token: str, api_url: str, transport: BaseRequest) -> App:
    """Without the library's updater, which confirms an update before it is handled."""
    silence_library_advice()
    builder = ApplicationBuilder().token(token).updater(None).job_queue(None)
    builder.base_url(f"{api_url.rstrip('/').removesuffix('/bot')}/bot")
    return builder.request(transport).get_updates_request(transport).build()


async def connect(application: App) -> None:
    """Wait for Telegram for as long as it takes: a host's network often comes up late."""
    for failures in itertools.count(1):
        try:
            await application.initialize()
            return
        except InvalidToken:
            raise HostError(TOKEN_REJECTED) from None
        except TelegramError as error:
            if failures % 20 == 1:
                log.warning(
                    "Cannot reach Telegram (%s). Check the network and BOT_API_URL. Still trying.",
                    error,
                )
            await asyncio.sleep(pause_after(error, failures, longest=15.0))
