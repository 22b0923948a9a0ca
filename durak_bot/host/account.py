"""From the settings to the bot that they name."""

from durak_bot.chat.connecting import Account
from durak_bot.chat.proxy import choose_proxy
from durak_bot.config import Settings


def account_of(settings: Settings) -> Account:
    """Raises HostError for a token or a proxy that cannot work."""
    proxy_url = settings.proxy_url.get_secret_value() if settings.proxy_url else None
    proxy = choose_proxy(proxy_url, settings.bot_api_url)
    return Account(settings.token, settings.bot_api_url, proxy)
