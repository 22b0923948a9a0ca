import aiohttp
import pytest

from durak_bot.sandbox import Limits, Sandbox
from tests.sandbox.client import Api


@pytest.fixture
async def tg():
    async with Sandbox(limits=Limits.none()) as sandbox:
        yield sandbox


@pytest.fixture
async def api(tg):
    async with aiohttp.ClientSession() as http:
        yield Api(tg, http)


@pytest.fixture
def mum(tg):
    return tg.add_user("Mum", started=True)


@pytest.fixture
def dad(tg):
    return tg.add_user("Dad", language="ru")


@pytest.fixture
def group(tg, mum, dad):
    group = tg.add_group("Family", [mum, dad])
    group.add_bot(mum)
    return group
