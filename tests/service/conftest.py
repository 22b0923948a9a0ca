import pytest

from durak_bot.store import Database
from tests.service.club import Club


@pytest.fixture
async def club(database_url):
    async with Database.open(database_url) as database:
        yield Club(database)
