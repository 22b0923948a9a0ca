"""The first contact with Telegram."""

import asyncio
import itertools
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from telegram import Bot
from telegram.error import InvalidToken, TelegramError

from durak_bot.errors import HostError

from .api import silence_library_advice
from .failures import pause_after
from .intake.source import TOKEN_REJECTED
from .metrics import ChatMetrics
from .proxy import Proxy
from .transport import AiohttpRequest

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Account:
    """A bot, and the way to it."""

    token: str = field(repr=False)
    api_url: str
    proxy: Proxy | None = None


@asynccontextmanager
async def connected(
    account: Account, metrics: ChatMetrics | None = None, waits: bool = False
) -> AsyncIterator[Bot]:
    """If it `waits`, for as long as it takes: a host's network often comes up late."""
    silence_library_advice()
    transport = AiohttpRequest(account.api_url, metrics or ChatMetrics(), account.proxy)
    base_url = f"{account.api_url.rstrip('/').removesuffix('/bot')}/bot"
    # Not the library's Application, whose updater confirms an update before it is handled.
    bot = Bot(account.token, base_url, request=transport, get_updates_request=transport)
    try:
        await _initialize(bot, account, waits)
        yield bot
    finally:
        await bot.shutdown()
        await transport.shutdown()


def unreachable(account: Account, error: TelegramError) -> str:
    suspects = account.proxy.setting if account.proxy else "the network"
    return f"Cannot reach Telegram ({error}). Check {suspects} and BOT_API_URL."


async def _initialize(bot: Bot, account: Account, waits: bool) -> None:
    for failures in itertools.count(1):
        try:
            await bot.initialize()
            return
        except InvalidToken:
            raise HostError(TOKEN_REJECTED) from None
        except TelegramError as error:
            if not waits:
                raise HostError(unreachable(account, error)) from None
            if failures % 20 == 1:
                log.warning("%s Still trying.", unreachable(account, error))
            await asyncio.sleep(pause_after(error, failures, longest=15.0))
