import asyncio
import gc
import weakref

import pytest

from durak_bot.store import StoreUnavailable
from durak_bot.store.line import Line

pytestmark = [pytest.mark.looptime, pytest.mark.asyncio(loop_scope="function")]


async def visit(line, seconds, fault=None):
    async with line.turn():
        await asyncio.sleep(seconds)
        if fault:
            raise fault
        return asyncio.get_running_loop().time()


async def test_everybody_in_a_long_line_is_served_in_order():
    line = Line(places=2, patience=4)

    served_at = await asyncio.gather(*(visit(line, 1) for _ in range(100)))

    assert served_at == sorted(served_at) and served_at[-1] - served_at[0] == pytest.approx(49)


@pytest.mark.parametrize(
    ("seconds", "fault"), [(60, None), (3, OSError())], ids=["hung", "failing"]
)
async def test_a_line_in_which_nobody_is_served_is_given_up_at_once(seconds, fault):
    line, loop = Line(places=1, patience=4), asyncio.get_running_loop()
    ahead = asyncio.gather(*(visit(line, seconds, fault) for _ in range(2)), return_exceptions=True)
    await asyncio.sleep(0)
    began = loop.time()

    results = await asyncio.gather(*(visit(line, 1) for _ in range(50)), return_exceptions=True)

    assert all(isinstance(result, TimeoutError | StoreUnavailable) for result in results)
    assert loop.time() - began == pytest.approx(4, abs=0.1)
    await ahead


async def test_a_wait_leaves_nothing_for_the_collector():
    line = Line(places=1, patience=4)
    gc.disable()
    try:
        tasks = weakref.WeakSet(asyncio.create_task(visit(line, 1)) for _ in range(3))
        await asyncio.wait(tasks)
        await asyncio.sleep(0)
        assert not tasks
    finally:
        gc.enable()
