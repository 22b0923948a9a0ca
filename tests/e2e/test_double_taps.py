"""What the guard against double taps must let through. `test_walk.py` has what it must not."""

import pytest

from simulation.players import hand, has_button
from tests.e2e.steps import at_table, played, put
from tests.e2e.tabletop import whole_database


@pytest.fixture
async def world(idle_world):
    await idle_world.start(double_tap_seconds=0.5)
    return idle_world


@pytest.fixture
async def mum(world, clock):
    _, mum, _ = await at_table(world, "6H 6D 6C KC", "7H 9H JH KH")
    await put(world, mum, "✓ 6♥️")
    return mum


async def test_a_skipped_tap_is_answered_and_the_same_tap_counts_a_moment_later(world, clock, mum):
    assert "double tap" in await put(world, mum, "✓ 6♦️")
    clock.jump(0.5)

    assert await put(world, mum, "✓ 6♦️") == ""
    assert await played(world) == ["0 attack 6H", "0 attack 6D"]


async def test_a_skipped_tap_is_not_played_when_it_comes_again_after_a_restart(world, clock, mum):
    tap = mum.tap(hand(mum), "✓ 6♦️")
    await world.quiet()
    await world.restart(double_tap_seconds=0.5)
    clock.jump(5)

    world.tg.faults.redeliver(tap.update)
    await world.quiet()

    assert await played(world) == ["0 attack 6H"]


async def test_taps_that_arrive_together_after_an_outage_all_count(world, clock, mum):
    await world.stop()
    clock.jump(5)
    taps = [mum.tap(hand(mum), card) for card in ("✓ 6♦️", "✓ 6♣️")]

    await world.start(double_tap_seconds=0.5)

    assert [(await tap).text for tap in taps] == ["", ""]
    assert await played(world) == ["0 attack 6H", "0 attack 6D", "0 attack 6C"]


async def test_a_second_tap_on_erase_everything_stores_nothing(world, clock):
    mum = world.tg.add_user("Zebedee", started=True)
    await world.say(mum, mum.chat, "/start")
    question = await world.say(mum, mum.chat, "/forgetme")
    await world.tap(mum, question, "Erase everything")
    assert "/" not in question.text

    assert "double tap" in (await world.say(mum, mum.chat, "/start")).text  # an older link
    clock.jump(1)
    await world.tap(mum, question, "Play again")

    assert has_button(mum.chat.last, "Play the computer")
    assert "Zebedee" not in await whole_database(world)


async def test_the_first_answer_stands(world, clock):
    _, _, dad = await at_table(world, "8H KC", "7H 9H", after=["0 attack 8H"])

    assert ["doesn't beat" in await put(world, dad, "7♥️"), await put(world, dad, "7♥️")] == [
        True,
        "",
    ]


async def test_a_second_deal_that_arrives_with_the_first_is_not_refused(world, clock):
    group, (mum, dad) = await world.family(2)
    lobby = await world.seat(group, [mum, dad])
    await world.stop()
    taps = [mum.tap(lobby, "Deal") for _ in range(2)]

    await world.start(double_tap_seconds=0.5)

    assert [(await tap).text for tap in taps] == [
        "",
        "The cards are dealt. Your hand is in our private chat.",
    ]
