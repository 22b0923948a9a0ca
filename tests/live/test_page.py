"""The page in Chromium, on a phone with touch."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from simulation.live_players import opening
from simulation.players import hand, play_to_the_end
from tests.e2e.coaches import ScriptedCoach
from tests.e2e.steps import DAD, IRA, MUM, arrange, at_table, board, played, put, shows
from tests.e2e.world import eventually
from tests.live.phones import middle

TWO_SIXES = ["0 attack 6H 6D"]


async def last_move_is(world, move):
    async def is_last():
        return (await played(world))[-1:] == [move]

    await eventually(is_last)


@pytest.mark.timeout(600)
@pytest.mark.long
async def test_two_pages_and_a_chat_player_finish_a_game_and_its_rematch(world, phones):
    _, (mum, dad, ira) = await world.game(3, "24")
    both = [await phones.open(person, reduced_motion="reduce") for person in (mum, dad)]

    for game in (1, 2):
        if game == 2:  # a whole game by touch is slow, and the first was one
            await arrange(world, "9H 10H", "JH 9D", "QH 10D", table_id=2)
        playing = (phone.play_to_the_end() for phone in both)
        await asyncio.gather(*playing, play_to_the_end(ira, world.rng, timeout=200))
        assert not (await world.table(game)).is_open
        for phone in both:
            await expect(phone.result).to_contain_text(re.compile("the durak!|A draw"))
            await phone.tap(phone.action("rematch"))
            await expect(phone.action("rematch")).to_have_count(0)
        await world.tap(ira, hand(ira), "Rematch")
        for phone in both:
            await expect(phone.result).to_have_count(0)
            await expect(phone.hand).to_have_count(6)


async def test_a_card_is_dragged_onto_the_one_that_it_should_beat(world, phones):
    _, _, dad = await at_table(world, "6H 6D 10H", "7S 9H 8C KH", after=TWO_SIXES)
    phone = await phones.open(dad)

    await phone.drag("7S", phone.held("8C"))
    await phone.drag("9H", phone.laid("6D"))
    await expect(phone.page.locator("[data-choice]")).to_have_count(1)
    assert await played(world) == []

    await phone.drag("7S", phone.laid("6D"))
    await last_move_is(world, "1 beat 6D 7S")


async def test_a_card_with_several_uses_asks_and_can_transfer(world, phones):
    hands = ("6H 10H JH QH", "6S 9H 8C", "AH AD AC")
    _, _, dad, _ = await at_table(world, *hands, after=["0 attack 6H"], rules={"transfer": True})
    phone = await phones.open(dad)
    choices = phone.page.locator("[data-choice]")

    await phone.play("6S")
    await expect(choices).to_have_text([re.compile("Beat 6♥"), re.compile("Transfer 6♠")])
    assert (await phone.posted("web_app_setup_back_button"))[-1] == {"is_visible": True}
    await phone.tell("back_button_pressed")
    await expect(choices).to_have_count(0)

    await phone.drag("6S", phone.page.locator('[data-target="transfer"]'))
    await last_move_is(world, "1 transfer 6S")


async def test_a_double_tap_plays_one_card_and_a_set_goes_together(world, phones):
    _, mum, _ = await at_table(world, "6H 6D 6C 6S 10H", DAD + " AD")
    phone = await phones.open(mum)
    await phone.settle()
    x, y = await middle(phone.held("6D"))
    touch = await phone.page.context.new_cdp_session(phone.page)
    began = await phone.page.evaluate("Date.now() / 1000")
    for moment in (began, began + 0.25):  # by their own times, however slow this machine is
        for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": moment}
            await touch.send("Input.dispatchTouchEvent", event)
        await expect(phone.table).to_have_count(1)
        await phone.settle()

    await phone.tap(phone.action("sets"))
    await phone.tap(phone.page.locator('[data-set="attack 6H 6C"]'))
    await expect(phone.table).to_have_count(3)
    assert await played(world) == ["0 attack 6D", "0 attack 6H 6C"]


async def test_a_card_lifts_at_the_touch_and_a_refused_one_says_why(world, phones):
    _, _, dad = await at_table(world, MUM, DAD, after=["0 attack 8H"])
    phone = await phones.open(dad)
    await expect(phone.playable).to_have_count(3)
    await expect(phone.action("pass")).to_have_count(0)
    await phone.page.evaluate(
        """addEventListener("pointerdown", ({ target }) => {
            window.scale = getComputedStyle(target.closest("button").firstChild).scale;
        })"""
    )

    await phone.tap(phone.held("7H"))

    assert float(await phone.page.evaluate("scale")) > 1
    await expect(phone.toast).to_contain_text(re.compile("7♥.? doesn't beat 8♥"))
    assert await phone.posted("web_app_trigger_haptic_feedback") == [
        {"type": "notification", "notification_type": "error"}
    ]


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
async def test_a_finished_bout_lies_before_it_clears(world, phones, motion, flies):
    _, _, dad = await at_table(world, "8H QD", "9H KC", after=["0 attack 8H"], stock="7C 8S")
    phone = await phones.open(dad, reduced_motion=motion)
    await phone.settle()
    await phone.page.evaluate(
        """() => {
            Object.assign(window, { seen: [], flights: 0 });
            new MutationObserver(() => {
                const cards = [...document.querySelectorAll("[data-table] [data-card]")];
                const now = cards.map((card) => card.dataset.card).join();
                if (now !== (seen.at(-1)?.[0] ?? "8H")) seen.push([now, performance.now()]);
                flights += document.getAnimations().length;
            }).observe(document.querySelector("[data-table]"), { childList: true, subtree: true });
        }"""
    )

    await phone.play("9H")

    await expect(phone.table).to_have_count(0)
    (lying, laid_at), (cleared, cleared_at) = await phone.page.evaluate("seen")
    assert (lying, cleared) == ("8H,9H", "") and cleared_at - laid_at > 700
    assert bool(await phone.page.evaluate("flights")) == flies


async def test_eight_seats_in_teams_fit_a_phone_and_names_stay_text(world, tg, phones):
    group, people = await world.game(8, "52 teams")
    people[0].name = "<img src=x>&amp;"
    hands = ("6H 6D 6C", "7H 7D 8D 9D", *(f"{n}H {n}D" for n in (2, 3, 4, 5)), "QH 6S", "KH KD")
    await arrange(world, *hands, rules={"deck_size": 52, "teams": True}, stock="AC 9S")
    leader, watcher = (
        await phones.open(people[0]),
        await phones.open(tg.add_user("G"), board(group)),
    )
    await leader.play("6H")
    partner = await phones.open(people[3])

    await partner.tap(partner.held("3H"))

    await expect(partner.toast).to_contain_text("Your partner is defending")
    await expect(watcher.page.locator(".name", has_text="<img src")).to_be_visible()
    await expect(watcher.hand).to_have_count(0)
    boxes = [await seat.bounding_box() for seat in await leader.page.locator(".seat").all()]
    assert len(boxes) == 8 and not any(overlap(a, b) for a in boxes for b in boxes if a is not b)
    await expect(leader.page.locator('[data-seat][data-side="1"]')).to_have_count(4)


def overlap(one, other):
    return all(
        min(one[at] + one[size], other[at] + other[size]) - max(one[at], other[at]) > 1
        for at, size in (("x", "width"), ("y", "height"))
    )


async def test_a_game_by_keyboard_is_told_to_a_screen_reader_in_russian(world, phones):
    _, mum, dad = await at_table(world, MUM, DAD)
    dad.language = "ru"
    phone = await phones.open(dad, has_touch=False, is_mobile=False)
    await phone.settle()
    await put(world, mum, "✓ 8♥️")
    await expect(phone.page.get_by_role("log")).to_contain_text("Побейте карту или берите")

    for key in ("Tab", "Tab", "Tab", "ArrowRight"):
        await phone.page.keyboard.press(key)
    await expect(phone.key("валет червей, можно сыграть")).to_be_focused()
    await phone.page.keyboard.press("Enter")

    await last_move_is(world, "1 beat 8H JH")
    await expect(phone.held("KH")).to_be_focused()


async def test_it_follows_telegrams_theme_insets_and_folding(world, phones):
    _, mum, dad = await at_table(world, MUM, DAD)
    phone = await phones.open(dad)
    await phone.settle()
    assert await phone.posted("web_app_setup_swipe_behavior") == [{"allow_vertical_swipe": False}]

    theme = {"bg_color": "#101010", "secondary_bg_color": "#010203"}
    await phone.tell("theme_changed", {"theme_params": theme})
    await phone.tell("safe_area_changed", {"top": 20, "bottom": 30})
    await phone.tell("content_safe_area_changed", {"top": 46})
    body = phone.page.locator("body")
    await expect(body).to_have_css("background-color", "rgb(1, 2, 3)")
    await expect(body).to_have_css("color-scheme", "dark")
    await expect(body).to_have_css("padding", "66px 0px 30px")

    world.bot.live.limits.quiet = 3600
    await put(world, mum, "✓ 8♥️")
    await expect(phone.playable).to_have_count(3)
    await phone.tell("visibility_changed", {"is_visible": False})
    await shows(dad, "Beat it")


async def test_a_reaction_the_chooser_and_giving_up(world, live, phones):
    _, mum, dad, _ = await at_table(world, MUM, DAD, IRA)
    dads = await phones.open(dad)
    await world.tap(mum, await world.say(mum, mum.chat, "/durak"), "Deal")
    mums = await phones.open(mum, mum.launch(live["live_url"]))
    await mums.tap(mums.page.get_by_role("button", name="Family"))
    await expect(mums.hand).to_have_count(4)
    await expect(mums.page).to_have_url(re.compile("table="))
    await mums.page.reload()

    for label in ("React", "👍"):
        await mums.tap(mums.key(label))
    await expect(dads.page.get_by_role("log")).to_contain_text("Mum: 👍")
    for label in ("Menu", "Give up", "Yes, give up"):
        await mums.tap(mums.key(label))
    await expect(mums.page.locator("#prompt")).to_contain_text("You gave up")
    for target in (mums.action("go-home"), mums.page.locator('[data-open="2"]')):
        await mums.tap(target)
    await expect(mums.action("hint")).to_be_visible()


async def test_a_vote_to_stop_is_put_to_the_other_players(world, tg, phones):
    group, mum, dad = await at_table(world, MUM, DAD, after=["0 attack 8H"])
    mums, dads = await phones.open(mum), await phones.open(dad)
    watcher = await phones.open(tg.add_user("Guest"), board(group))
    for label in ("Menu", "Stop"):
        await mums.tap(mums.key(label))
    await expect(mums.sheet).to_contain_text("Two players must agree")
    await mums.tap(mums.key("Stop the game"))

    await dads.tap(dads.key("Stop?"))
    await expect(watcher.key("Stop?")).to_have_count(0)
    await dads.tap(dads.key("Stop the game"))

    for phone in (mums, dads, watcher):
        await expect(phone.result).to_contain_text("The game was stopped")
        await expect(phone.table).to_have_count(0)
        await expect(phone.action("go-home")).to_be_in_viewport(ratio=1)


async def test_the_hint_the_replay_and_the_review(idle_world, live, tg, phones):
    world, person = idle_world, tg.add_user("Mum", started=True)
    world.thinker = ScriptedCoach()
    await world.start(**live)
    await world.tap(person, await world.say(person, person.chat, "/durak 24"), "Deal")
    phone = await phones.open(person)
    await phone.page.locator(".asked").wait_for()
    await phone.tap(phone.action("hint"))
    await expect(phone.toast).to_contain_text("💡")

    await phone.tell("visibility_changed", {"is_visible": False})
    await world.play_out([person])
    await phone.tell("visibility_changed", {"is_visible": True})

    for label in ("Replay", "Next »"):
        await phone.tap(phone.key(label))
    await expect(phone.sheet).to_contain_text("Bout 2 of")
    await phone.tell("back_button_pressed")
    await phone.tap(phone.key("Review"))
    await expect(phone.sheet).to_contain_text("A proved mistake")


async def test_a_page_that_is_not_signed_says_so_and_shows_no_game(world, phones):
    _, mum, _ = await at_table(world, MUM, DAD)
    phone = await phones.open(mum, opening(mum, hand(mum)).partition("#")[0])
    await expect(phone.page.get_by_role("alert")).to_contain_text("I can't tell who you are")
    await expect(phone.hand).to_have_count(0)
