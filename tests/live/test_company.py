"""Slow games, strangers and tournaments on the live table."""

import asyncio

from playwright.async_api import expect

from simulation.players import hand
from tests.e2e.steps import arrange, put
from tests.e2e.tabletop import command


async def test_a_slow_game_shows_hours_and_a_page_passes_in_advance(world, phones):
    _, (mum, dad) = await world.game(2, "24h")
    await arrange(
        world, "6H 6C KD", "7H 9H JH", after=["0 attack 6H"], rules={"throw_in": "anyone"}
    )
    phone = await phones.open(mum)
    await expect(phone.page.locator("[data-seat] .seconds")).to_have_text("23 h")

    for label in ("Pass in advance", "Undo my pass", "Pass in advance"):
        await phone.tap(phone.key(label))
    await expect(phone.key("Undo my pass")).to_be_visible()
    await put(world, dad, "✓ 7♥️")

    assert (await world.table()).game.bout == 2


async def test_strangers_send_each_other_no_reactions_and_see_only_their_own_record(world, sit):
    people = [world.tg.add_user(name) for name in ("Mum", "Dad")]
    for person in people:
        await world.tap(person, await world.say(person, person.chat, "/start"), "Find an opponent")
        await put(world, person, "Classic")
    pages = [await sit(person) for person in people]

    assert (await pages[0].press("react", emoji="😂"))["type"] == "refused"
    await asyncio.gather(*(page.play_to_the_end(world.rng) for page in pages))

    assert not pages[1].state["reacts"] and "reaction" not in [f["type"] for f in pages[1].frames]
    heading, own, footnote = pages[1].state["result"]["tallies"]
    assert own.startswith("Dad: ") and "Mum" not in heading + footnote


async def test_a_tournaments_game_is_played_on_pages_and_the_next_round_rings(world, clock, sit):
    group, people = await world.family(4)
    await command(world, people[0], group, "/tournament 24")
    for person in people[1:]:
        await command(world, person, group, "/join")
    await world.tap(people[0], group.last, "Start")
    pages = [await sit(person) for person in people]
    assert (await pages[0].ask({"type": "foresee"}))["questions"]["stop"] == []
    assert (await pages[0].press("stop"))["type"] == "refused"

    await asyncio.gather(*(page.play_to_the_end(world.rng) for page in pages))
    result = pages[0].state["result"]
    assert "Points for this game" in result["call"] and not result["rematch"]
    await clock.run(31)

    assert "round 2 of 3" in hand(people[0]).text and not hand(people[0]).silent
