"""The page around a game: the home screen, lobbies, past games and settings, under a finger."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from durak_bot.service import queries
from simulation.live_players import opening
from simulation.players import hand, with_button
from tests.e2e.coaches import ScriptedCoach
from tests.e2e.steps import DAD, MUM, arrange, at_table, played
from tests.e2e.world import eventually
from tests.live.phones import middle
from tests.live.test_page import last_move_is


async def at_home(world, phones, name="Mum", **options):
    person = world.tg.add_user(name)
    greeting = await world.say(person, person.chat, "/start")
    url = (await person.tap(greeting, "Play")).url
    return person, await phones.open(person, url, reduced_motion="reduce", **options)


async def test_a_newcomer_has_cards_two_taps_from_the_greeting(world, tg, live, phones):
    mum, phone = await at_home(world, phones)

    await phone.tap(phone.action("play-computer"))

    await expect(phone.hand).to_have_count(6)
    await expect(phone.page.locator('[data-seat="1"]')).to_have_accessible_name(
        re.compile("Bolt, computer, normal")
    )
    await world.quiet()
    assert len(mum.chat.bot_messages) == 1, "the chat is not sent what the page shows"
    assert tg.profile.menu_button["web_app"]["url"] == live["live_url"]


@pytest.mark.long
async def test_two_friends_play_rematch_and_review_without_the_chat(idle_world, live, tg, phones):
    world = idle_world
    world.thinker = ScriptedCoach()
    await world.start(**live)
    _, mums = await at_home(world, phones)
    await mums.tap(mums.action("play-friend"))
    link = await mums.action("invite").get_attribute("data-link")
    dad = tg.add_user("Dad")
    dads = await phones.open(dad, dad.launch(link), reduced_motion="reduce")
    await expect(mums.page.locator("[data-lobby]")).to_contain_text("Dad")
    await dads.page.wait_for_function("posted.some(([name]) => name.endsWith('write_access'))")

    await mums.tap(mums.action("rules"))
    await mums.tap(mums.page.locator('[data-segments="deck_size"] [data-value="24"]'))
    await mums.tap(mums.action("done"))
    await expect(dads.action("rules")).to_contain_text("24 cards")
    await expect(dads.action("deal")).to_have_count(0)
    await mums.tap(mums.action("deal"))
    await expect(dads.hand).to_have_count(6)
    await arrange(world, "9H", "10D JD", rules={"deck_size": 24})
    await mums.play("9H")
    await dads.tap(dads.action("take"))

    await expect(dads.result).to_contain_text("You are the durak")
    await expect(mums.result.get_by_role("img")).to_have_accessible_name(re.compile("10 of diam"))
    await mums.tap(mums.action("rematch"))
    await expect(dads.page.locator(".agreed")).to_have_text("M")
    await dads.tap(dads.action("rematch"))
    for phone in (mums, dads):
        await expect(phone.hand).to_have_count(6)
        await expect(phone.result).to_have_count(0)

    await mums.tap(mums.page.locator('[data-seat="1"]'))
    await expect(mums.toast).to_contain_text("Games together: 1. You won 1 and lost 0.")
    await asyncio.gather(mums.play_to_the_end(), dads.play_to_the_end())
    await mums.tap(mums.action("review"))
    await expect(mums.sheet).to_contain_text("A proved mistake")
    assert dad.chat.bot_messages == []
    dad.allow_writing()
    await world.quiet()
    assert (await queries.persons(world.bot.service, [dad.id]))[0].reachable


async def test_a_page_deals_a_lobby_that_others_joined_in_the_chat(world, phones):
    group, (mum, dad, ira) = await world.family(3)
    lobby = await world.seat(group, [mum, dad])
    phone = await phones.open(mum, opening(mum, lobby))
    await world.tap(ira, lobby, "Join")
    await expect(phone.page.locator("[data-lobby] li")).to_have_count(3)

    await phone.tap(phone.action("computer"))
    await phone.tap(phone.page.locator('[data-value="easy"]'))
    await group.until(lambda: "easy" in with_button(group, "Deal").text)
    await phone.tap(phone.action("deal"))

    await expect(phone.hand).to_have_count(6)
    await ira.chat.until(lambda: hand(ira))


async def test_a_stranger_is_sought_beside_a_game_against_the_computer(world, tg, phones):
    _, phone = await at_home(world, phones)
    await phone.tap(phone.action("find"))
    await phone.tap(phone.page.locator("[data-lobby]").locator(phone.action("play-computer")))
    await expect(phone.hand).to_have_count(6)
    await expect(phone.page.get_by_role("heading")).to_contain_text("Looking for an opponent")

    dad = tg.add_user("Dad")
    await world.tap(dad, await world.say(dad, dad.chat, "/start"), "Find an opponent")
    await world.tap(dad, dad.chat.last, "Transfer")

    await expect(phone.page.locator("[data-seat]", has_text="Dad")).to_be_visible()
    assert (await world.table(1)).rules.transfer
    await phone.tap(phone.page.locator("[data-seat]", has_text="Dad"))
    await expect(phone.toast).to_contain_text("their own business")


async def test_settings_are_kept_for_the_person_and_hold_in_the_chat(world, live, phones):
    _, mum, _ = await at_table(world, "6D 7H 8D 9H", "AH AD")
    phone = await phones.open(mum)
    for label in ("Menu", "Settings", "4 colours", "By suit"):
        await phone.tap(phone.key(label))
    await expect(phone.key("By suit")).to_have_attribute("aria-pressed", "true")

    await phone.page.reload()

    await expect(phone.held("6D").locator(".face")).to_have_css("color", "rgb(47, 123, 234)")
    in_order = await phone.hand.evaluate_all("(cards) => cards.map((card) => card.dataset.card)")
    assert in_order == ["7H", "9H", "6D", "8D"]
    await phone.page.close()
    await mum.chat.until(lambda: "7♥" in next(b for b in hand(mum).buttons if "✓" in b.text).text)


async def test_a_drop_between_two_targets_asks_and_the_one_that_is_hit_is_marked(world, phones):
    hands = ("6H 10H JH QH", "6S 9H 8C", "AH AD AC")
    _, _, dad, _ = await at_table(world, *hands, after=["0 attack 6H"], rules={"transfer": True})
    phone = await phones.open(dad, reduced_motion="reduce")
    led, slot = (phone.page.locator(f'[data-target="{name}"]') for name in ("6H", "transfer"))
    await phone.settle()
    (x, y), (to_x, to_y) = await middle(led), await middle(slot)

    await phone.hold("6S", (x + to_x) / 2, (y + to_y) / 2)
    await expect(phone.page.locator('[data-aim="open"]')).to_have_count(2)
    await phone.let_go()
    await expect(phone.page.locator("[data-choice]")).to_have_count(2)
    assert await played(world) == []

    await phone.hold("6S", to_x, to_y)
    await expect(slot).to_have_attribute("data-aim", "hit")
    await phone.let_go()
    await last_move_is(world, "1 transfer 6S")


async def test_any_legal_set_is_within_reach(world, phones):
    _, mum, _ = await at_table(world, "QH QD QC 7H 7D 8H 8D 9H 9D", "AH AD AC KH")
    phone = await phones.open(mum, size=(320, 480))
    await phone.tap(phone.action("sets"))
    await expect(phone.page.locator("[data-set]")).to_have_count(7)
    await phone.tap(phone.page.locator('[data-set="attack QD QC"]'))
    await last_move_is(world, "0 attack QD QC")


async def test_by_keyboard_the_focus_stays_in_the_game_and_moves_between_rows(world, phones):
    cards = "6D 7D 8D 9D 10D JD QD KD 6C 7C 8C 9C 10C JC QC KC"
    _, _, dad = await at_table(world, "AH AD", cards, after=["0 attack AH"])
    phone = await phones.open(dad, has_touch=False, is_mobile=False)
    await phone.hand.first.focus()
    await phone.page.keyboard.press("ArrowDown")
    await expect(phone.hand.nth(8)).to_be_focused()

    await phone.action("take").focus()
    await phone.page.keyboard.press("Enter")

    await expect(phone.action("take")).to_have_count(0)
    await expect(phone.page.locator("[data-hand] :focus")).to_have_count(1)


@pytest.mark.parametrize("trouble", ["an old WebView", "a day later"])
async def test_a_page_that_cannot_play_leads_to_the_chat(world, phones, trouble):
    _, mum, _ = await at_table(world, MUM, DAD)
    if trouble == "a day later":
        world.bot.live.limits.init_data_age = -1
    script = "CSS.supports = () => false" if trouble == "an old WebView" else ""
    phone = await phones.open(mum, script=script)

    await phone.tap(phone.key("Back to the chat"))

    assert await phone.posted("web_app_close") == [{}]
    await expect(phone.hand).to_have_count(0)
    assert not world.bot.service.presence.series_in_sight


async def test_sounds_are_made_unless_they_are_off(world, phones):
    _, mum, _ = await at_table(world, "6H 6D 6C", DAD)
    counting = """window.sounds = 0;
        const start = AudioScheduledSourceNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { sounds++; start.call(this, at); };"""
    phone = await phones.open(mum, script=counting)
    await phone.tap(phone.key("Menu"))
    await phone.tap(phone.key("Close"))
    await phone.play("6H")
    await eventually(lambda: phone.page.evaluate("sounds"))
    for label in ("Menu", "Settings"):
        await phone.tap(phone.key(label))
    await phone.tap(phone.page.locator('[data-segments="sound"] [data-value="false"]'))
    await phone.tap(phone.key("Close"))
    before = await phone.page.evaluate("sounds")

    await phone.play("6D")

    await expect(phone.table).to_have_count(2)
    assert await phone.page.evaluate("sounds") == before


async def test_a_seat_that_waits_for_start_is_taken_by_opening_the_page(world, phones):
    group, (mum, dad) = await world.family(2, started=False)
    phone = await phones.open(mum, opening(mum, await world.seat(group, [mum, dad])))

    await expect(phone.page.locator("[data-lobby] li").first).not_to_contain_text("Start")
    await expect(phone.action("join")).to_have_count(0)
    await phone.page.wait_for_function("posted.some(([name]) => name.endsWith('write_access'))")


async def test_neither_a_search_nor_an_old_turn_outlives_its_table(world, phones):
    (_, mums), (_, dads) = [await at_home(world, phones, name) for name in ("Mum", "Dad")]
    for phone in (mums, dads):
        await phone.tap(phone.action("find"))
        await phone.page.locator("[data-lobby], [data-hand]").wait_for()
    await expect(mums.page.get_by_role("heading")).to_contain_text("Classic")
    await arrange(world, "9H", "10D JD")
    await mums.page.reload()
    await mums.play("9H")
    await dads.tap(dads.action("take"))

    for phone in (mums, dads):
        await phone.tap(phone.action("rematch"))

    await expect(mums.hand).to_have_count(6)
    await expect(mums.action("waiting")).to_have_count(0)
