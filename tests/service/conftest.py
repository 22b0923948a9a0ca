import pytest

from durak_bot.store import Database
from tests.service.club import Club


@pytest.fixture
async def database(database_url, no_fsync):
    async with Database.open(database_url) as database:
        yield database


@pytest.fixture
def club(database):
    return Club(database)
