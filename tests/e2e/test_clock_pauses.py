"""Nobody loses time to the bot: when a clock stands still, and for how long."""

import pytest

from durak_bot.sandbox import Fault
from durak_bot.table.timeouts import PAUSES_PER_TURN
from simulation.players import hand, is_asked
from tests.e2e.steps import (
    DAD,
    EDITS,
    MUM,
    SENDS,
    at_table,
    hold,
    mentions,
    played,
    put,
    shows,
)
from tests.e2e.world import eventually

DAY = 24 * 3600


async def assert_mum_has_seconds_left(world, clock, seconds):
    await clock.run(seconds - 1)
    assert await played(world) == []
    await clock.run(2)
    assert await played(world) == ["0 attack 6H"]


async def test_clocks_stand_still_while_the_bot_is_down(world, clock):
    await at_table(world, MUM, DAD)
    await clock.run(40)

    await world.stop()
    clock.jump(DAY)
    await world.start()

    await assert_mum_has_seconds_left(world, clock, 20)


async def test_clocks_stand_still_while_the_host_is_asleep(world, clock):
    await at_table(world, MUM, DAD)
    await clock.run(40)

    world.tuning.longest_silence = 30.0
    await clock.run(3600)

    await assert_mum_has_seconds_left(world, clock, 20)


@pytest.mark.parametrize("fault", [Fault.hang(), Fault.bad_gateway()], ids=["hang", "502"])
async def test_clocks_stand_still_while_updates_cannot_be_fetched(world, clock, fault):
    await at_table(world, MUM, DAD)
    await clock.run(40)

    with world.tuned(poll_slack=0.05):
        rule = world.tg.faults.add(fault, method="getUpdates", times=None)
        clock.jump(600)
        clock.wake()
        await world.tg.until(lambda: rule.hits >= 2)
    rule.lift()

    await assert_mum_has_seconds_left(world, clock, 20)


async def test_a_tap_made_in_time_counts_though_it_is_fetched_after_the_deadline(world, clock):
    _, mum, _ = await at_table(world, MUM, DAD)
    await clock.run(40)

    clock.jump(30)
    tap = mum.tap(hand(mum), "Q♥️")
    clock.wake()
    await clock.settle()

    assert (await tap).text == ""
    assert await played(world) == ["0 attack QH"]


async def lead_at_unreachable_dad(world, mum):
    await mum.tap(hand(mum), "6♥️")
    await shows(mum, "Waiting for Dad")


async def test_a_clock_starts_only_when_the_hand_has_arrived(world, clock):
    group, mum, dad = await at_table(world, MUM, DAD)
    rule = hold(world.tg, dad.chat)
    await lead_at_unreachable_dad(world, mum)

    for _ in range(3):
        version = (await world.table()).version
        clock.jump(100)
        clock.wake()

        async def was_checked(version=version):
            return (await world.table()).version > version

        await eventually(was_checked)
    assert mentions(group) == []
    clock.jump(10)
    rule.lift()
    await shows(dad, "👉")

    await clock.run(59)
    assert is_asked(dad)
    await clock.run(2)
    assert await played(world) == ["0 attack 6H", "1 take"]


async def dad_has_a_choice(world):
    *_, dad = await at_table(world, "6H 6D 10H", "7S 9H", after=["0 attack 6H 6D"])
    return dad


async def test_a_clock_waits_for_the_second_screen_of_a_move_and_then_runs_on(world, clock):
    dad = await dad_has_a_choice(world)
    await clock.run(40)
    rule = world.tg.faults.add(Fault.restart(), method=SENDS + EDITS, chat=dad.chat, times=None)

    await put(world, dad, "7♠️")
    await clock.run(100, 100)
    rule.lift()
    await shows(dad, "How do you play")

    await clock.run(19)
    assert await played(world) == []
    await clock.run(2)
    assert await played(world) == ["1 take"]


async def test_choosing_again_and_again_cannot_hold_up_a_table(world, clock):
    dad = await dad_has_a_choice(world)
    await clock.settle()
    for _ in range(PAUSES_PER_TURN):
        await put(world, dad, "7♠️")
        await put(world, dad, "Cancel")
    await clock.settle()
    world.tg.faults.add(Fault.restart(), method=SENDS + EDITS, chat=dad.chat, times=None)

    await put(world, dad, "7♠️")
    await clock.run(61)

    assert await played(world) == ["1 take"]


@pytest.mark.parametrize(
    "fault",
    [Fault.error(400, "Bad Request: PEER_ID_INVALID"), Fault.restart(), Fault.flood(3600)],
    ids=["400", "500", "429"],
)
async def test_a_lasting_refusal_from_a_players_chat_starts_his_clock(world, clock, fault):
    world.tuning.short_outage = 0.0
    _, mum, dad = await at_table(world, MUM, DAD)
    world.tg.faults.add(fault, method=SENDS + EDITS, chat=dad.chat, times=None)
    await lead_at_unreachable_dad(world, mum)

    async def dad_has_timed_out():
        await world.say(mum, mum.chat, "/help")
        await clock.run(31)
        return "1 take" in await played(world)

    assert await eventually(dad_has_timed_out)
