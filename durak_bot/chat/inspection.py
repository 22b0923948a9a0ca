"""What Telegram knows of the bot, by calls that a running bot does not notice."""

from dataclasses import dataclass

from telegram.error import TelegramError

from durak_bot.errors import HostError

from .connecting import Account, connected, unreachable


@dataclass(frozen=True, slots=True)
class Registration:
    username: str
    can_join_groups: bool
    webhook_url: str
    waiting_updates: int
    delivery_error: str | None
    has_main_web_app: bool = False
    has_inline_mode: bool = False


async def look_up(account: Account) -> Registration:
    async with connected(account) as bot:
        try:
            webhook = await bot.get_webhook_info()
        except TelegramError as error:
            raise HostError(unreachable(account, error)) from None
        return Registration(
            bot.username,
            bot.can_join_groups is not False,
            webhook.url,
            webhook.pending_update_count,
            webhook.last_error_message,
            bool(bot.bot.has_main_web_app),
            bool(bot.supports_inline_queries),
        )
