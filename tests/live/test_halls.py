"""A tournament's page, and those who watch its tables."""

import json
import re

import pytest
from playwright.async_api import expect

from durak_bot.live.page import ONLOOKERS_AT_ONCE
from durak_bot.service import queries
from durak_bot.table import timeouts
from durak_bot.tournament.standings import standings
from tests.e2e.test_tournaments import begun, bulletin, finish_round, sign_up, tables


def hall_of(page):
    return next((frame for frame in reversed(page.frames) if frame["type"] == "hall"), None)


def address(world, live, person, word=None):
    word = word or world.bot.service.tickets.for_tournament(1)
    return person.launch(f"{live['live_url']}?table={word}")


async def test_a_crowd_watches_any_table_and_sees_only_what_a_board_shows(world, sit):
    group, people = await begun(world, 8)
    crowd = [world.tg.add_user(f"Fan {n}") for n in range(3 * ONLOOKERS_AT_ONCE)]
    pages = [await sit(fan, fan.launch(bulletin(group).button("Watch").url)) for fan in crowd]
    hall = hall_of(pages[0])
    assert (len(hall["rows"]), len(hall["tables"]), hall["you"]) == (8, 2, None)
    for page in pages:
        await page.ask({"type": "open", "ticket": hall["tables"][0]["ticket"]})
    (table_id, seated), _ = (await tables(world, people)).items()

    await world.step(seated)

    game = (await world.table(table_id)).game
    hidden = {str(card) for cards in (*game.hands, game.stock) for card in cards} - {
        str(game.trump_card)
    }
    for page in pages:
        await page.until(lambda page=page: page.state["pairs"])
        assert not hidden & set(re.findall(r'"(\w+)"', json.dumps(page.frames)))
        assert (page.state["hand"], page.state["moves"]) == ([], [])


async def test_the_standings_follow_each_result(world, live, sit):
    _, people = await begun(world, 4)
    page = await sit(people[0], address(world, live, people[0]))

    await finish_round(world, people)

    await page.until(lambda: not hall_of(page)["tables"])
    stored = standings(await queries.tournament(world.bot.service, 1))
    assert [row[3] for row in hall_of(page)["rows"]] == [e.points for _, e in stored] != [0] * 4
    assert re.search(r"at \{second \d+\}", hall_of(page)["progress"][0])


async def test_only_outsiders_are_told_to_join_and_the_end_names_the_durak(world, clock, live, sit):
    _, people = await begun(world, 5, "2 rounds", entering=4)
    entrant, outsider = [await sit(p, address(world, live, p)) for p in (people[1], people[4])]
    assert hall_of(entrant)["progress"][-1] == "Your game is on, at table 1."
    assert "Tap Join" in hall_of(outsider)["progress"][-1]

    for _ in range(2):
        await clock.run(31)
        await finish_round(world, people, fools=people[:1])

    await outsider.until(lambda: "Mum is the durak" in hall_of(outsider)["progress"][0])
    places = [(place, points) for _, place, _, points, *_ in hall_of(outsider)["rows"]]
    assert places == [("🥇", 48), (2, 0), (2, 0), (2, 0)], "a medal takes a point"


async def test_no_round_is_promised_to_whoever_has_not_opened_the_bot(world, live, sit):
    group, _ = await begun(world, 4)
    (zoe := world.tg.add_user("Zoe")).join(group)
    start = (await world.tap(zoe, bulletin(group), "Join")).url
    page = await sit(zoe, address(world, live, zoe))
    assert "press Start" in hall_of(page)["progress"][-1]
    assert "press Start" in (await page.ask({"type": "tables"}))["tournaments"][0]["text"]

    zoe.open_link(start)

    told = (
        "You are entered. When the next round is dealt, be at no other quick table in this group."
    )
    await page.until(lambda: hall_of(page)["progress"][-1] == told)


async def test_home_drops_a_tournament_that_was_left_in_the_chat(world, live, phones):
    group, (_, dad) = await sign_up(world, 2)
    phone = await phones.open(dad, dad.launch(live["live_url"]))
    promise = phone.page.get_by_text("The first round opens here")
    await expect(promise).to_be_visible()

    await phone.tell("visibility_changed", {"is_visible": False})
    await world.tap(dad, bulletin(group), "Leave")
    await phone.tell("visibility_changed", {"is_visible": True})

    await expect(promise).to_have_count(0)


async def test_a_sign_up_is_for_its_group_and_a_forged_link_for_nobody(world, live, sit):
    _, (_, dad) = await sign_up(world, 2, entering=1)
    stranger = world.tg.add_user("Stranger")
    assert (await sit(stranger, address(world, live, stranger))).farewell
    assert (await sit(dad, address(world, live, dad, "cup1-" + "A" * 20))).farewell

    page = await sit(dad, address(world, live, dad))
    assert [offer["type"] for offer in hall_of(page)["offers"]] == ["enter"]
    await page.ask({"type": "enter", "tournament": 1})

    await page.until(lambda: hall_of(page)["you"] == 1)


@pytest.mark.long
async def test_an_entrant_waits_there_watches_and_is_led_to_the_next_round(world, clock, phones):
    _, people = await begun(world, 8, "2 rounds")
    (first_id, first), (_, second) = (await tables(world, people)).items()
    phone = await phones.open(first[1], reduced_motion="reduce")
    await phone.hand.first.wait_for()
    await cut_short(world, first_id)

    await phone.tap(phone.action("standings"))
    await expect(phone.page.locator('[aria-current="true"]')).to_contain_text(first[1].name)
    await phone.tap(phone.key("Tables"))
    await phone.tap(phone.page.locator("[data-watch]"))
    await expect(phone.page.locator("#seats")).to_contain_text(second[0].name)
    await phone.tell("back_button_pressed")
    await phone.tap(phone.page.locator("[data-watch]"))
    await phone.tap(phone.action("cup"))
    await finish_round(world, people)
    await expect(phone.page.locator("[data-hall]")).to_contain_text("A short break")
    await clock.run(31)

    await expect(phone.hand).to_have_count(6)


async def cut_short(world, table_id):
    now = world.bot.service.clock.play_time()
    await world.edit(lambda table: timeouts.cut_short(table, now, world.rng), table_id)


async def test_medals_show_on_the_page(world, live, phones):
    _, people = await begun(world, 4, "1 round")
    await finish_round(world, people, fools=people[:1])
    phone = await phones.open(people[1], people[1].launch(live["live_url"]))

    await phone.tap(phone.action("me"))

    await expect(phone.page.locator("[data-honours]")).to_contain_text("Tournament medals")
