"""Updates that go elsewhere, come again or come in an odd shape."""

import aiohttp
import pytest

from simulation.players import hand
from tests.e2e.steps import (
    DAD,
    MUM,
    arrange,
    at_table,
    played,
    put,
)

pytestmark = pytest.mark.postgres_too


async def test_a_second_poller_is_named_in_the_log_and_outlived(world, caplog):
    tg = world.tg
    _, mum, _ = await at_table(world, MUM, DAD)

    async with aiohttp.ClientSession() as rival:
        for _ in range(2):
            await tg.until(lambda: tg.is_polled)
            await rival.post(f"{tg.url}/bot{tg.token}/getUpdates", json={"timeout": 0})
    await put(world, mum, "6♥️")

    assert caplog.text.count("Another program is using this token") == 1
    assert await played(world) == ["0 attack 6H"]


async def test_a_webhook_left_by_another_program_is_removed_at_start_only(idle_world, caplog):
    world, tg = idle_world, idle_world.tg

    async def set_webhook():
        async with aiohttp.ClientSession() as rival:
            await rival.post(f"{tg.url}/bot{tg.token}/setWebhook", json={"url": f"{tg.url}/hook"})

    await set_webhook()
    await world.start()
    await tg.until(lambda: tg.is_polled)
    await set_webhook()
    await tg.until(lambda: tg.counts["getUpdates", 409] >= 2)

    assert tg.counts.of("deleteWebhook") == 1
    assert "restart this bot" in caplog.text


@pytest.mark.parametrize("lower", [True, False])
async def test_update_ids_may_jump_either_way(world, lower):
    _, mum, dad = await at_table(world, MUM, DAD)
    await put(world, mum, "6♥️")

    world.tg.faults.jump_update_id(lower=lower)
    await put(world, dad, "7♥️")

    assert await played(world) == ["0 attack 6H", "1 beat 6H 7H"]


async def test_an_update_that_comes_again_does_nothing_even_after_a_restart(world):
    _, mum, _ = await at_table(world, MUM, DAD)
    tap = mum.tap(hand(mum), "6♥️")
    await world.quiet()
    # The same tap would be legal again.
    await arrange(world, MUM, DAD)

    for _ in range(2):
        world.tg.faults.redeliver(tap.update)
        await world.quiet()
        await world.restart()

    assert await played(world) == ["0 attack 6H"]


async def test_a_tap_on_an_inaccessible_message_is_played(world):
    _, mum, _ = await at_table(world, MUM, DAD)

    answer = await mum.tap_data(hand(mum), hand(mum).button("6♥️").data, inaccessible=True)

    assert answer.text == ""
    assert await played(world) == ["0 attack 6H"]


@pytest.mark.parametrize(
    "data", ["", "\0", "m:1:1:0:attack 6H\n", "m:99999999999999999999:1:0:take"]
)
async def test_a_tap_with_garbled_data_is_answered_and_changes_nothing(world, data):
    _, mum, _ = await at_table(world, MUM, DAD)

    assert "out of date" in (await mum.tap_data(hand(mum), data)).text
    assert await played(world) == []
