"""`durak-bot hand-over`."""

from durak_bot.chat.connecting import connected
from durak_bot.config import Settings
from durak_bot.service.actions import Service
from durak_bot.service.admin import hand_over as admin
from durak_bot.service.timing import Timing
from durak_bot.store import Database
from durak_bot.store.errors import explaining_failure
from durak_bot.store.identity import Identity

from .startup import account_of


async def hand_over(settings: Settings) -> str:
    async with connected(account_of(settings)) as telegram:
        bot = Identity(telegram.id, telegram.username)
    async with Database.open(settings.database_url.get_secret_value(), is_patient=True) as database:
        with explaining_failure(database.url):
            action = admin.hand_over(bot, database.is_shared)
            closed = await Service(database, Timing()).perform(action)
    if closed is None:
        return f"The database belongs to @{bot.username} already, so nothing was changed."
    return (
        f"The database now belongs to @{bot.username}, with all statistics. Open tables closed "
        f"uncounted: {closed}. Add the new bot to your groups; each player presses Start once."
    )
