"""The chat hand rests while a page is looked at, and takes over when it is not."""

import pytest

from simulation.players import hand
from tests.e2e.steps import DAD, MUM, at_table, board, hold, played, put, shows
from tests.e2e.world import eventually


async def looking(world, sit, person):
    page = await sit(person)
    await heard(world, page)
    return page


async def heard(world, page):
    """Wait until the bot has acted on all that the page has said."""
    await page.ask({"type": "tables"})
    await world.quiet()


async def stored(world):
    async def has_been_stored():
        return not world.bot.live._attention.has_unreported

    await eventually(has_been_stored)


async def test_open_table_is_on_hands_and_with_a_main_mini_app_on_the_board(world, tg, live):
    group, mum, dad = await at_table(world, MUM, DAD)
    assert hand(mum).button("Open table").web_app.startswith(live["live_url"] + "?table=1-")
    assert "?startapp=1-" in board(group).button("Open table").url

    tg.main_web_app = None
    await world.restart(**live)
    await put(world, mum, "✓ 8♥️")
    assert [b.text for b in board(group).buttons] == ["My cards", "Menu"]

    await world.restart()
    await world.step([dad])
    assert not any(button.web_app for button in hand(mum).buttons)


async def test_a_hand_rests_while_its_page_is_visible_and_rings_when_it_is_hidden(world, sit):
    _, mum, dad = await at_table(world, MUM, DAD)
    page, resting = await looking(world, sit, dad), hand(dad)
    before = resting.content

    await put(world, mum, "✓ 8♥️")
    assert page.state["task"] == "defend" and hand(dad).content is before

    await page.hide()
    caught_up = await shows(dad, "Beat it")
    assert caught_up is not resting and not caught_up.silent


@pytest.mark.parametrize("how", ["closed", "quiet", "never draws its turn"])
async def test_the_chat_takes_over_from_a_page_that_fails(world, sit, how):
    _, mum, dad = await at_table(world, MUM, DAD)
    page, limits = await looking(world, sit, dad), world.bot.live.limits
    page.looks = False
    await put(world, mum, "✓ 8♥️")
    await page.until(lambda: page.state["task"])

    if how == "never draws its turn":
        limits.quiet, limits.turn_drawn = 3600, 0.1
        await page.send({"type": "look", "frame": 1})
    else:
        await page.look()
        limits.quiet = 0.1 if how == "quiet" else 3600
    if how == "closed":
        await page.socket.close()

    assert not (await shows(dad, "Beat it")).silent


async def test_a_tap_in_the_chat_is_answered_there_although_a_page_is_open(world, sit):
    _, mum, _ = await at_table(world, MUM, DAD)
    await looking(world, sit, mum)
    await put(world, mum, "✓ 8♥️")
    assert "You led 8♥" in hand(mum).text


async def test_a_page_starts_the_clock_and_the_player_comes_back_on_it(world, clock, sit):
    _, mum, dad = await at_table(world, MUM, DAD)
    page = await looking(world, sit, dad)
    for card in ("6♥️", "8♥️"):
        await put(world, mum, f"✓ {card}")
        await page.until(lambda: page.state["task"])
        await heard(world, page)
        await stored(world)
        await clock.run(31, 28)
        assert page.state["task"] == "defend"
        await clock.run(2)
        assert (await played(world))[-1] == "1 take"

    await page.until(lambda: page.state["standing"] == "away")
    await page.press("back")
    assert page.state["standing"] == "seated"


async def test_no_time_is_lost_while_the_chat_catches_up(world, tg, clock, sit):
    _, mum, dad = await at_table(world, MUM, DAD)
    page = await looking(world, sit, dad)
    await put(world, mum, "✓ 8♥️")
    await heard(world, page)
    await clock.run(20)
    delay = hold(tg, dad.chat)
    await page.hide()
    await tg.until(lambda: delay.hits)
    clock.jump(100)
    delay.lift()
    await shows(dad, "Beat it")

    await clock.run(15, 24)
    assert await played(world) == ["0 attack 8H"]
    await clock.run(2)
    assert await played(world) == ["0 attack 8H", "1 take"]


async def test_hiding_and_showing_a_page_cannot_hold_up_the_table(world, clock, sit):
    _, mum, dad = await at_table(world, MUM, DAD)
    page = await looking(world, sit, dad)
    await put(world, mum, "✓ 8♥️")
    for _ in range(7):
        await page.look()
        await heard(world, page)
        await page.hide()
        await heard(world, page)
        await clock.run(10)
    assert await played(world) == ["0 attack 8H", "1 take"]
