"""Steps of a start: the bot that the settings name, and a database that may not be up yet."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from durak_bot.chat.connecting import Account
from durak_bot.chat.proxy import choose_proxy
from durak_bot.config import Settings
from durak_bot.errors import PassingHostError
from durak_bot.store import Database
from durak_bot.store.errors import explaining_failure

log = logging.getLogger(__name__)

RETRY_SECONDS = 1.0

_T = TypeVar("_T")


def account_of(settings: Settings) -> Account:
    """Raises HostError for a token or a proxy that cannot work."""
    proxy_url = settings.proxy_url.get_secret_value() if settings.proxy_url else None
    proxy = choose_proxy(proxy_url, settings.bot_api_url)
    return Account(settings.token, settings.bot_api_url, proxy)


async def patiently(step: Callable[[], Awaitable[_T]], seconds: float) -> _T:
    """A failure that may pass is tried again for this long."""
    until, has_warned = time.monotonic() + seconds, False
    while True:
        try:
            return await step()
        except PassingHostError as error:
            if time.monotonic() >= until:
                raise
            if not has_warned:
                log.warning("%s Trying again for %.0f seconds.", error, seconds)
                has_warned = True
        await asyncio.sleep(RETRY_SECONDS)


async def first_use(
    database: Database, step: Callable[[], Awaitable[None]], seconds: float
) -> None:
    async def explained() -> None:
        with explaining_failure(database.url):
            await step()

    await patiently(explained, seconds)
