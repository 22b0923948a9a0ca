import pytest

from durak_bot.store import Database


@pytest.fixture
async def database(database_url):
    async with Database.open(database_url) as opened:
        yield opened
