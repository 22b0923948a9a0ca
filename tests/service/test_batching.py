import asyncio
import time

from durak_bot.service.batching import FEWEST_TABLES, LONGEST_SECONDS, Batching


def batching(tables=5000, awaits_database=False):
    """With the seconds of each time that it holds the loop."""
    holds = []

    def hold(seconds):
        holds.append(seconds)
        time.sleep(seconds)

    return Batching(lambda: tables, lambda: awaits_database, hold), holds


async def test_at_a_few_tables_no_move_waits():
    waiting = asyncio.create_task(batching(FEWEST_TABLES - 1)[0].wait())
    await asyncio.sleep(0)
    assert waiting.done()


async def test_a_move_that_is_cancelled_leaves_the_others_their_batch():
    batch, _ = batching()
    first, second = (asyncio.create_task(batch.wait()) for _ in range(2))
    await asyncio.sleep(0)
    assert not second.done()
    first.cancel()
    await second


async def test_an_idle_loop_is_held_until_the_batch_begins():
    batch, holds = batching()
    while not holds:
        await batch.wait()
    assert holds[0] < LONGEST_SECONDS


async def test_the_loop_is_not_held_while_the_database_answers():
    batch, holds = batching(awaits_database=True)
    await batch.wait()
    assert holds == []


async def test_a_loop_with_work_to_do_is_not_held():
    async def work():
        while True:
            until = time.thread_time() + 0.001
            while time.thread_time() < until:
                pass
            await asyncio.sleep(0)

    (batch, holds), working = batching(), asyncio.create_task(work())
    await batch.wait()
    working.cancel()
    assert holds == []
