import logging
import math
from functools import lru_cache

import pytest

from durak_bot.sandbox import Limits, Sandbox
from durak_bot.screens import picture
from tests.e2e.timekeeper import REAL_PACE, Clock
from tests.e2e.world import World

# Deals are seeded, so test after test shows the same scenes.
draw_once = lru_cache(maxsize=2000)(picture.draw)


@pytest.fixture
async def tg():
    async with Sandbox(limits=Limits.none()) as sandbox:
        yield sandbox


@pytest.fixture
async def idle_world(tg, database_url, no_fsync, caplog, monkeypatch):
    """A world whose bot is not started yet. An error in the log fails the test."""
    monkeypatch.setattr(picture, "draw", draw_once)
    world = World(tg, database_url)
    yield world
    await world.stop()
    records = caplog.get_records("setup") + caplog.get_records("call")
    errors = [record.getMessage() for record in records if record.levelno >= logging.ERROR]
    assert world.expects_errors or errors == []


@pytest.fixture
async def world(idle_world):
    await idle_world.start()
    return idle_world


@pytest.fixture
def clock(world):
    """The bot's time stands still, at the real pace: 60 seconds a turn and 20 a throw-in."""
    world.now = Clock(world)
    world.timing = world.bot.service.timing = REAL_PACE
    world.tuning.longest_silence = math.inf
    # The sender waits in real time, so here a turn that came as an edit rings at once.
    world.tuning.ring_after = 0
    return world.now
