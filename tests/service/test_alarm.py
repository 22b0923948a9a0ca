import asyncio

import pytest

from durak_bot.service.scheduling import Alarm

pytestmark = [pytest.mark.looptime, pytest.mark.asyncio(loop_scope="function")]


async def slept(before, during):
    """The seconds of a sleep that is set for 60."""
    loop = asyncio.get_running_loop()
    alarm, began = Alarm(loop.time), loop.time()
    for seconds in before:
        alarm.expect(began + seconds)
    for seconds in during:
        loop.call_later(5, alarm.expect, began + seconds)
    await alarm.sleep_until(began + 60)
    return round(loop.time() - began)


@pytest.mark.parametrize(
    ("before", "during", "seconds"),
    [([], [], 60), ([20, 10], [], 10), ([], [90], 60), ([], [30, 20, 40], 20), ([], [1], 5)],
)
async def test_a_sleep_ends_at_the_earliest_deadline_that_it_hears_of(before, during, seconds):
    assert await slept(before, during) == seconds
