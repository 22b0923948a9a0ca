"""A database belongs to one bot."""

import pytest

from durak_bot.errors import HostError
from durak_bot.sandbox import Limits, Sandbox
from simulation.players import has_button
from tests.e2e.steps import tally
from tests.e2e.tabletop import deal_again, finished
from tests.e2e.world import World


@pytest.fixture
async def other():
    async with Sandbox(limits=Limits.none(), token="42:other", bot_username="other_bot") as tg:
        yield tg


@pytest.fixture
def as_other(command, other, database_url):
    settings = {"bot_token": other.token, "bot_api_url": other.url, "database_url": database_url}
    return lambda name: command(name, **settings)


async def test_another_bots_token_is_refused_before_anything_changes(world, other, as_other):
    _, people = await world.game(2)
    before = await world.table()
    await world.stop()

    with pytest.raises(HostError, match=r"belongs to @durak_sandbox_bot.*durak-bot hand-over"):
        await World(other, world.database_url).start()
    checked = await as_other("check")

    assert checked.code == 1 and "belongs to @durak_sandbox_bot" in checked.out
    assert {call.method for call in other.calls} == {"getMe", "getWebhookInfo"}
    await world.start()
    assert (await world.table()).game == before.game
    assert (await world.step(people)).text == ""


async def test_a_new_token_for_the_same_bot_just_works(world):
    await world.stop()
    async with Sandbox(limits=Limits.none(), token=f"{world.tg.bot_id}:new") as renewed:
        again, mum = World(renewed, world.database_url), renewed.add_user("Mum")
        await again.start()
        assert "Durak" in (await again.say(mum, mum.chat, "/start")).text
        await again.stop()


async def test_a_hand_over_keeps_statistics_and_blames_nobody(world, other, as_other):
    group, people, _ = await finished(world, 2, fool=1)
    await deal_again(world, group, people)
    assert "Stop" in (await as_other("hand-over")).refusal
    await world.stop()

    assert "uncounted: 1" in (await as_other("hand-over")).out
    assert "nothing was changed" in (await as_other("hand-over")).out

    new = World(other, world.database_url)
    await new.start()
    await new.quiet()
    assert other.counts.of(status=400) + other.counts.of(status=403) == 0
    assert [await tally(new, group, person) for person in people] == [(1, 0, 0), (1, 1, 0)]
    new_group, new_people = await new.family(2, started=False)
    assert [person.id for person in new_people] == [person.id for person in people]
    await new.seat(new_group, new_people)
    assert any(has_button(message, "press Start") for message in new_group.bot_messages)
    await new.stop()
