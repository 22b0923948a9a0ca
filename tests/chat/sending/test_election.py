import asyncio
from types import SimpleNamespace

from durak_bot.chat.sending.election import SenderElection
from durak_bot.chat.tuning import Tuning
from durak_bot.store import StoreUnavailable


async def test_a_stop_is_obeyed_while_a_sender_that_lost_the_store_winds_down():
    winding_down, wound_down, terms = asyncio.Event(), asyncio.Event(), []

    async def wind_down_slowly():
        try:
            await asyncio.Future()
        finally:
            winding_down.set()
            await wound_down.wait()

    async def lose_the_store():
        terms.append("begun")
        assert len(terms) == 1, "a new term began after the stop"
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(wind_down_slowly())
            await asyncio.sleep(0)
            raise StoreUnavailable("no answer in time")

    database, sender = SimpleNamespace(is_shared=False), SimpleNamespace(run=lose_the_store)
    election = SenderElection(database, lambda: sender, Tuning(election_check=0))
    running = asyncio.create_task(election.run())
    await winding_down.wait()

    running.cancel()
    wound_down.set()
    await asyncio.wait([running])

    assert running.cancelled()
