"""A page finds what waits for its person, and the chat finds a person whose page is covered."""

from random import Random

import pytest
from playwright.async_api import expect

from durak_bot.service import requests
from durak_bot.table.requests import GiveUp, PlayAlone
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person
from simulation.live_players import opening
from simulation.players import hand, is_asked
from tests.e2e.coaches import ScriptedCoach
from tests.e2e.steps import DAD, MUM, arrange, at_table, put, shows
from tests.e2e.tabletop import finished
from tests.e2e.test_tournaments import begun, bulletin, finish_round


async def test_a_page_goes_on_to_the_next_round(world, clock, phones):
    _, people = await begun(world, 5, "24")
    url = opening(people[0], hand(people[0]))
    await finish_round(world, people)
    phone = await phones.open(people[0], url)
    await expect(phone.result).to_be_visible()

    await clock.run(31)

    await expect(phone.page.get_by_role("heading", level=1)).to_contain_text("round 2 of 3")
    await expect(phone.hand).to_have_count(6)


async def test_a_page_shows_that_another_table_waits_and_leads_there(world, phones):
    group, (mum, dad) = await world.game(2, "24h")
    await arrange(world, MUM, DAD, rules={"throw_in": "anyone"})
    mums_slow_hand = hand(mum)
    await world.tap(mum, await world.seat(group, [mum, dad]), "Deal")
    phone = await phones.open(dad)
    waiting = phone.action("waiting")
    await phone.settle()
    await expect(waiting).to_have_count(0)

    await world.tap(mum, mums_slow_hand, "✓ 6♥️")
    await expect(waiting).to_contain_text("Your move")
    await phone.tap(waiting)

    await expect(phone.laid("6H")).to_be_visible()
    await expect(phone.page.get_by_role("heading")).to_contain_text("🐢")


async def test_a_turn_that_gets_no_touch_rings_in_the_chat_and_costs_no_time(world, sit):
    _, mum, dad = await at_table(world, MUM, DAD)
    world.bot.live.limits.untouched = 1.0
    page, resting = await sit(dad), hand(dad)
    await world.quiet()

    await put(world, mum, "✓ 6♥️")
    await page.until(lambda: page.state["task"])
    assert not is_asked(dad)

    rung = await shows(dad, "Beat it")
    assert rung is not resting and not rung.silent
    assert (await world.table()).players[1].turn.clock.spent < 0.1


async def test_a_turn_that_is_touched_stays_on_the_page(world, phones):
    _, mum, dad = await at_table(world, MUM, DAD)
    world.bot.live.limits.untouched = 3.0
    phone = await phones.open(dad)
    await phone.settle()
    await put(world, mum, "✓ 6♥️")
    await expect(phone.action("take")).to_be_visible()

    await phone.page.locator("#centre").tap()
    await phone.page.wait_for_timeout(4000)

    assert not is_asked(dad)


async def test_dealing_without_the_others_asks_first_and_who_is_in_is_in_sight(world, phones):
    _, (mum, dad, _), _ = await finished(world, 3, fool=1)
    await put(world, dad, "Rematch")
    await put(world, mum, "Rematch")
    phone = await phones.open(dad)

    await expect(phone.result.get_by_text("In for a rematch")).to_be_in_viewport(ratio=1)
    await phone.tap(phone.action("ask-deal"))
    assert (await world.table(2)).status == "lobby"

    await phone.tap(phone.action("deal"))
    await expect(phone.hand).to_have_count(6)


async def end_a_game(world, person, page):
    service, actor = world.bot.service, Actor(Person(person.id, person.name))
    table = await service.perform(requests.starting(actor, PlayAlone()))
    await page.evaluate(OPEN, service.tickets.issue("watch", table.id))
    await requests.submit(service, actor, GiveUp(table.id))
    await page.locator("[data-result]").wait_for()


@pytest.mark.long
async def test_a_second_tap_on_the_same_spot_does_nothing_on_any_screen(idle_world, live, phones):
    world, rng, tried = idle_world, Random(1), set()
    world.thinker = ScriptedCoach()
    await world.start(**live)
    mum = world.tg.add_user("Mum", started=True)
    await world.say(mum, mum.chat, "/durak 24")
    await put(world, mum, "Deal")
    page = (await phones.open(mum, reduced_motion="reduce")).page
    await page.evaluate("window.clicks = 0; addEventListener('click', () => clicks++)")
    touch, moment = (
        await page.context.new_cdp_session(page),
        await page.evaluate("Date.now() / 1000"),
    )

    async def tap(x, y):
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": moment}
            await touch.send("Input.dispatchTouchEvent", event)
        await world.quiet()
        return await page.evaluate("clicks")

    for number in range(200):
        if number % 40 == 39:  # by chance, few games would end
            await page.keyboard.press("Escape")
            await end_a_game(world, mum, page)
        spots = await (await page.wait_for_function(SPOTS)).json_value()
        # By chance, the menu may not be opened often enough to get down to its last key.
        ways_on = [spot for spot in spots if spot[2] == "menu" and "give-up" not in tried]
        untried = (spot for spot in spots if spot[2] not in tried)
        x, y, name = next(untried, rng.choice(spots + ways_on * len(spots)))
        moment += 1  # by the taps' own times, however slow this machine is
        clicks = await tap(x, y)
        moment += rng.uniform(0.2, 0.4)
        assert await tap(x, y) == clicks, name
        tried.add(name)

    assert clicks > 150 and {"menu", "rematch", "replay", "give-up", "card"} <= tried


OPEN = """async (ticket) => {
    const script = document.querySelector("script[type=module]").src;
    await (await import(new URL("navigation.js", script))).open({ ticket });
}"""
SPOTS = """() => {
    const buttons = (document.querySelector("dialog[open]") ?? document).querySelectorAll("button");
    const spots = [...buttons].map((button) => {
        const { x, y, width, height } = button.getBoundingClientRect();
        const name = button.dataset.card ? "card" : button.dataset.action ?? button.id;
        return width && !button.disabled && [x + width / 2, y + height / 2, name];
    }).filter(Boolean);
    return spots.length && spots;
}"""


async def test_a_running_page_says_that_its_tournament_has_ended(world, sit):
    group, (mum, dad, *_) = await begun(world, 4)
    page = await sit(dad)

    await world.tap(mum, bulletin(group), "End it")
    await world.tap(mum, group.last, "Yes, end it")

    assert await page.until(lambda: "earns no points" in " ".join(page.state["news"]))
