"""What Telegram knows of the bot, by calls that a running bot does not notice."""

from dataclasses import dataclass

from telegram.error import InvalidToken, TelegramError

from durak_bot.chat.metrics import ChatMetrics
from durak_bot.errors import HostError

from .connecting import build_application
from .intake.source import TOKEN_REJECTED
from .transport import AiohttpRequest


@dataclass(frozen=True, slots=True)
class Registration:
    username: str
    can_join_groups: bool
    webhook_url: str
    waiting_updates: int
    delivery_error: str | None


async def look_up(token: str, api_url: str) -> Registration:
    transport = AiohttpRequest(api_url, ChatMetrics())
    try:
        async with build_application(token, api_url, transport).bot as bot:
            webhook = await bot.get_webhook_info()
            return Registration(
                bot.username,
                bot.can_join_groups is not False,
                webhook.url,
                webhook.pending_update_count,
                webhook.last_error_message,
            )
    except InvalidToken:
        raise HostError(TOKEN_REJECTED) from None
    except TelegramError as error:
        raise HostError(
            f"Cannot reach Telegram ({error}). Check the network and BOT_API_URL."
        ) from None
    finally:
        await transport.shutdown()
