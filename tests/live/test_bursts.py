import asyncio

from durak_bot.host import overload
from durak_bot.service import queries
from simulation.live_players import opening
from simulation.players import hand
from tests.e2e.world import eventually


async def test_pages_that_come_together_get_in_a_few_at_a_time_and_are_kept_alive(
    world, sit, monkeypatch, caplog
):
    _, people = await world.game(6)
    server, read, store_answers, begun = world.bot.live, queries.surroundings, asyncio.Event(), []

    async def read_late(service, person, chat_id):
        begun.append(person.id)
        await store_answers.wait()
        return await read(service, person, chat_id)

    async def all_wait_and_the_host_is_told():
        return server.signing_in == 6 and "Waiting: 6 pages" in caplog.text

    server.limits.sign_of_life = 0.01
    monkeypatch.setattr(queries, "surroundings", read_late)
    monkeypatch.setattr(overload, "CROWDED_FROM", 6)
    coming = asyncio.gather(*(sit(person, opening(person, hand(person))) for person in people))
    await eventually(all_wait_and_the_host_is_told)
    await asyncio.sleep(0.05)
    assert len(begun) == server.limits.sign_ins_at_once
    assert world.bot.metrics.registry.get_sample_value("durak_waiting", {"for": "pages"}) == 6

    store_answers.set()

    assert all(page.state and page.frames[0] == {"type": "alive"} for page in await coming)
