"""How much the bot is used."""

from durak_bot.store import usage
from durak_bot.store.usage import Day, Regular

from ..actions import Service

DAYS = 14
REGULARS = 3


async def lately(service: Service) -> tuple[list[Day], list[Regular]]:
    """The days, oldest first, and who has played most since yesterday."""
    today, days = usage.day_of(service.clock.to_wall(service.clock())), []
    for day in range(today - DAYS + 1, today + 1):
        # One at a time, since games read through the same connection.
        async with service.database.read() as connection:
            days.append(await usage.of_day(connection, day))
    async with service.database.read() as connection:
        return days, await usage.busiest(connection, today - 1, REGULARS)
