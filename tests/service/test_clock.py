"""Play time under a wall clock that is stepped, and a host that is suspended."""

import asyncio
from types import SimpleNamespace

import pytest

from durak_bot.service import clock as clock_module
from durak_bot.service.actions import Service
from durak_bot.service.timing import Timing
from durak_bot.service.uptime import Uptime

HOUR, DAY = 3600, 86_400


@pytest.fixture
def host(monkeypatch):
    """The machine's two clocks."""
    host = SimpleNamespace(wall=1e9, steady=500.0)
    clocks = SimpleNamespace(time=lambda: host.wall, monotonic=lambda: host.steady)
    monkeypatch.setattr(clock_module, "time", clocks)

    def let_pass(seconds):
        host.wall += seconds
        host.steady += seconds

    host.let_pass = let_pass
    return host


async def started(database):
    """A worker's clock, and what its intake calls after each poll."""
    service = Service(database, Timing())
    uptime = Uptime(service)
    await uptime.missed()
    await uptime.heard(30)
    return service.clock, lambda: uptime.heard(30, record_now=True)


@pytest.mark.parametrize("steps", [[HOUR], [-HOUR], [DAY, -DAY]])
async def test_a_step_of_the_wall_clock_moves_no_deadline(database, host, steps):
    clock, heard = await started(database)
    began = clock.play_time()
    for step in steps:
        host.wall += step
        host.let_pass(10)
        await heard()

    assert clock.play_time() - began == 10 * len(steps)
    assert clock.to_wall(clock() + 60) == host.wall + 60


@pytest.mark.parametrize("steps", [[HOUR], [-HOUR], [DAY, -DAY, 0]])
async def test_clocks_go_on_where_they_stood_across_restarts_and_steps(database, host, steps):
    clock, heard = await started(database)
    for step in steps:
        host.let_pass(10)
        await heard()
        stood_at, last_moment = clock.play_time(), clock()
        host.wall += step
        host.let_pass(600)

        clock, heard = await started(database)

        assert clock.play_time() == stood_at and clock() >= last_moment


@pytest.mark.parametrize("step", [HOUR, -HOUR])
async def test_workers_agree_though_one_started_after_a_step(database, host, step):
    first, first_heard = await started(database)
    began = first.play_time()
    host.wall += step
    second, _ = await started(database)
    await first_heard()

    assert first.play_time() == second.play_time() == began and first() == second()


@pytest.mark.parametrize("seconds", [20, 8 * HOUR])
async def test_a_pause_of_the_process_is_no_play_time_even_before_the_next_poll(
    database, host, seconds
):
    clock, heard = await started(database)
    watching = asyncio.create_task(clock.watch())
    await asyncio.sleep(0)
    began = clock.play_time()

    host.let_pass(seconds)
    assert clock.play_time() == began
    await heard()
    host.let_pass(1)
    await heard()

    assert clock.play_time() == began + 1
    watching.cancel()
