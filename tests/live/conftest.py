from contextlib import AsyncExitStack

import aiohttp
import pytest

from simulation.harness import free_port
from simulation.live_players import LivePage, opening
from simulation.players import hand
from tests.e2e.conftest import clock, idle_world, tg  # noqa: F401
from tests.live.phones import Phones


@pytest.fixture
def live(tg):  # noqa: F811
    """The settings of a bot with a live table, which is its main Mini App too."""
    port = free_port()
    tg.main_web_app = f"http://127.0.0.1:{port}/live"
    return {"http_port": port, "live_url": tg.main_web_app}


@pytest.fixture
async def world(idle_world, live):  # noqa: F811
    await idle_world.start(**live)
    await idle_world.quiet()
    return idle_world


@pytest.fixture
async def session():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def sit(session):
    """Opens the live table for a person: from their hand, another message or an address."""
    async with AsyncExitStack() as stack:

        async def sit(person, where=None, **options):
            url = where if isinstance(where, str) else opening(person, where or hand(person))
            return await stack.enter_async_context(LivePage.open(session, url, **options))

        yield sit


@pytest.fixture
async def phones(browser):
    phones = Phones(browser)
    yield phones
    assert phones.faults == []
