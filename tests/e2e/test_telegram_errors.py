"""What Telegram may answer, or fail to."""

import asyncio
import logging

import pytest

from durak_bot.chat import answers, failures
from durak_bot.errors import HostError
from durak_bot.sandbox import Fault, Limits
from durak_bot.service.admin.bans import ban
from simulation.players import cards, hand, has_button, is_asked, is_last_hand
from tests.e2e.steps import (
    DAD,
    EDITS,
    IRA,
    MUM,
    SENDS,
    at_table,
    board,
    hold,
    played,
    put,
    results,
    shows,
)
from tests.e2e.test_tournaments import begun, bulletin, sign_up
from tests.e2e.world import eventually

IMPATIENT_SECONDS = 2
PASSING_FAULTS = {
    "429": Fault.flood(0),
    "500": Fault.restart(),
    "502": Fault.bad_gateway(),
    "an error page": Fault.not_json(403),
    "a page with status 200": Fault.not_json(200),
    "a page after the effect": Fault.not_json(effect=True),
    "a cut connection": Fault.drop(),
    "a cut after the effect": Fault.drop(effect=True),
}


@pytest.mark.parametrize("name", PASSING_FAULTS)
async def test_a_passing_fault_in_every_method_loses_and_repeats_no_move(world, name):
    group, mum, dad = await at_table(world, MUM, DAD)
    rules = [
        world.tg.faults.add(PASSING_FAULTS[name], method=method)
        for method in ("getUpdates", "answerCallbackQuery", "sendMessage", *EDITS)
    ]

    await mum.tap(hand(mum), "6♥️")

    await shows(dad, "Beat it")
    await shows(mum, "Waiting for Dad")
    await group.until(lambda: "led 6♥️" in board(group).text)
    await world.quiet()
    assert await played(world) == ["0 attack 6H"]
    assert [rule.hits for rule in rules] == [1] * 5


def time_out_once(world, fault, methods, chat):
    """Strike the next such call. The bot gives up on it long before the fault is over."""
    world.tuning.call_timeout = IMPATIENT_SECONDS
    world.tg.faults.add(fault, method=methods, chat=chat)


@pytest.mark.parametrize("effect", [False, True])
async def test_a_hand_whose_send_timed_out_is_sent_again_and_a_spare_is_harmless(world, effect):
    _, mum, dad = await at_table(world, MUM, DAD)
    before = hand(dad)
    time_out_once(world, Fault.hang(effect=effect), SENDS, dad.chat)
    await mum.tap(hand(mum), "6♥️")
    await dad.chat.until(lambda: before.deleted)
    oldest = next(message for message in dad.chat.messages if "Beat it" in message.text)
    seven = oldest.button("7♥️")

    await put(world, dad, "9♥️")

    assert "Too late" in (await world.tap(dad, oldest, seven)).text
    assert await played(world) == ["0 attack 6H", "1 beat 6H 9H"]
    assert "Your lead" in hand(dad).text


@pytest.mark.parametrize("where", ["hand", "board"])
async def test_an_edit_that_is_carried_out_late_cannot_leave_a_stale_screen(world, where):
    group, mum, dad, _ = await at_table(world, MUM, DAD, IRA)
    chat = group if where == "board" else mum.chat
    stale = chat.last
    time_out_once(world, Fault.delay(2 * IMPATIENT_SECONDS), EDITS, chat)
    await mum.tap(hand(mum), "6♥️")
    await chat.until(lambda: "led 6♥️" in stale.text)

    await world.tap(dad, await shows(dad, "Beat it"), "7♥️")
    await world.tg.until(lambda: any(call.fault for call in world.tg.calls))

    await chat.until(lambda: "Waiting for Dad to lead" in chat.last.text and stale.deleted)
    assert [m for m in chat.messages if has_button(m, "Menu")] == [chat.last]


async def test_nor_can_it_leave_a_stale_sign_up(world):
    group, (_, dad, ira) = await sign_up(world, 3, entering=1)
    stale = bulletin(group)
    time_out_once(world, Fault.delay(2 * IMPATIENT_SECONDS), EDITS, group)
    await dad.tap(bulletin(group), "Join")
    await group.until(lambda: "Dad" in bulletin(group).text)

    await world.tap(ira, bulletin(group), "Join")
    await world.tg.until(lambda: any(call.fault for call in world.tg.calls))

    await group.until(lambda: "Ira" in bulletin(group).text and stale.deleted)


@pytest.mark.parametrize("is_restarted", [False, True])
async def test_standings_that_were_never_confirmed_are_not_the_last(world, is_restarted):
    group, (mum, *_) = await begun(world, 4)
    known = bulletin(group)
    unanswered = world.tg.faults.add(Fault.hang(effect=True), method="sendMessage", chat=group)
    mum.say(group, "/tournament")
    await group.until(lambda: bulletin(group) is not known)

    await world.bot.service.perform(ban(group.id))
    if is_restarted:
        await world.restart()
    unanswered.remove()

    await group.until(lambda: not has_button(bulletin(group), "End it"))


async def test_an_edit_that_took_effect_unconfirmed_is_repeated_in_place(world):
    _, mum, _ = await at_table(world, MUM, DAD)
    message = hand(mum)
    world.tg.faults.add(Fault.drop(effect=True), method=EDITS, chat=mum.chat)

    await mum.tap(message, "6♥️")
    await world.tg.until(lambda: any("not modified" in c.description for c in world.tg.calls))
    await world.quiet()

    assert hand(mum) is message
    assert world.bot.election.sender.lanes.unsent() == 0


@pytest.mark.parametrize(
    "description",
    ["message can't be edited", "there is no text in the message to edit"],
)
async def test_a_hand_that_cannot_be_edited_is_replaced(world, description):
    _, mum, _ = await at_table(world, MUM, DAD)
    old = hand(mum)
    world.tg.faults.add(
        Fault.error(400, f"Bad Request: {description}"), method=EDITS, chat=mum.chat
    )

    await put(world, mum, "6♥️")

    assert old.deleted
    assert len(cards(mum)) == 3


async def test_a_hand_too_old_to_delete_stays_and_is_not_tried_again(world):
    _, mum, dad = await at_table(world, MUM, DAD)
    old = hand(dad)
    world.tg.advance(49 * 3600)

    await put(world, mum, "6♥️")

    assert is_asked(dad) and not old.deleted
    assert world.tg.counts["deleteMessage", 400] == 1
    assert world.bot.election.sender.lanes.unsent() == 0


async def test_a_call_refused_as_malformed_is_not_repeated(world):
    _, mum, dad = await at_table(world, MUM, DAD)
    fault = Fault.error(400, "Bad Request: can't parse entities: Unsupported start tag")
    rule = world.tg.faults.add(fault, method=SENDS + EDITS, chat=mum.chat, times=None)

    await put(world, mum, "6♥️")
    assert (rule.hits, world.bot.election.sender.lanes.unsent()) == (1, 0)
    rule.lift()
    await put(world, dad, "7♥️")

    assert "Dad defended" in hand(mum).text


async def test_a_move_stands_when_its_answer_comes_too_late(world):
    _, mum, _ = await at_table(world, MUM, DAD)

    mum.tap(hand(mum), "6♥️").expire()
    await world.quiet()

    assert await played(world) == ["0 attack 6H"]
    assert world.tg.counts["answerCallbackQuery", 400] == 1


async def test_retries_of_an_answer_end(world):
    world.tuning.pause_after = lambda *_, **__: 0
    _, mum, _ = await at_table(world, MUM, DAD)
    rule = world.tg.faults.add(Fault.restart(), method="answerCallbackQuery", times=None)

    mum.tap(hand(mum), "6♥️")
    await world.quiet()

    assert rule.hits == answers.ATTEMPTS


async def test_retries_of_a_reply_back_off_and_end(world):
    mum = world.tg.add_user("Mum")
    rule = world.tg.faults.add(Fault.restart(), method=SENDS, times=None)
    mum.say(mum.chat, "/help")
    await world.tg.until(lambda: rule.hits >= 3)

    world.tuning.reply_lifetime = 0

    async def is_given_up():
        return world.bot.election.sender.lanes.unsent() == 0

    await eventually(is_given_up)
    first, second, third, *_ = (call.time for call in world.tg.calls if call.fault)
    assert second - first >= 0.15 and third - second >= 0.3


async def test_a_reply_that_always_fails_does_not_keep_the_hand_from_its_chat(world):
    _, mum, dad = await at_table(world, MUM, DAD)
    rule = world.tg.faults.add(
        Fault.restart(), method=SENDS, times=None, when=lambda call: "stored" in call["text"]
    )
    dad.say(dad.chat, "/privacy")
    await world.tg.until(lambda: rule.hits >= 3)

    await mum.tap(hand(mum), "6♥️")

    assert await shows(dad, "Beat it")


@pytest.mark.parametrize("fault", [Fault.flood(3600), Fault.hang()], ids=["429", "hang"])
async def test_a_broken_chat_delays_no_other_and_is_not_pressed(world, fault):
    world.tuning.call_timeout = 3600
    group, mum, dad, ira = await at_table(world, MUM, DAD, IRA)
    rule = world.tg.faults.add(fault, method=SENDS + EDITS, chat=group, times=None)

    await mum.tap(hand(mum), "6♥️")
    await dad.tap(await shows(dad, "Beat it"), "7♥️")
    await dad.tap(await shows(dad, "Your lead"), "9♥️")

    await shows(ira, "Beat it")
    await world.tg.until(lambda: rule.hits)
    assert rule.hits == 1


async def test_a_game_ends_though_private_chats_allow_twenty_calls_a_minute(world):
    def skip_the_pause(error, *details):
        world.tg.advance(failures.pause_after(error, *details))
        return 0

    world.tuning.pause_after = skip_the_pause
    group, *people = await at_table(world, MUM, DAD, stock="6D 7S")
    world.tg.limits = Limits(0, 0, group_per_minute=0, private_per_minute=20, overall_per_second=0)
    for _ in range(18):
        await world.say(people[0], people[0].chat, "/hand")

    await world.play_out(people)

    assert world.tg.counts.of(status=429) > 0
    assert len(results(group)) == 1


async def test_the_bot_waits_for_a_telegram_that_is_unreachable_at_start(idle_world, caplog):
    world, tg = idle_world, idle_world.tg
    caplog.set_level(logging.DEBUG, "durak_bot")
    mum = tg.add_user("Mum")
    mum.say(mum.chat, "/start")
    await tg.stop_listening()

    starting = asyncio.create_task(world.start())
    while "Cannot reach Telegram" not in caplog.text:
        assert not starting.done()
        await asyncio.sleep(0.01)
    tg.faults.add(Fault.not_json(404), method="getMe")
    await tg.start_listening()
    await starting

    assert "Durak" in (await mum.chat.until(lambda: mum.chat.last)).text
    assert tg.token not in caplog.text


async def test_a_rejected_token_stops_the_bot_and_is_not_quoted(idle_world):
    idle_world.tg.faults.add(Fault.error(401, "Unauthorized"), method="getMe")

    with pytest.raises(HostError, match="rejected BOT_TOKEN") as caught:
        await idle_world.start()

    assert idle_world.tg.token not in str(caught.value)
    assert caught.value.__suppress_context__


async def test_a_result_that_was_held_up_is_posted_after_a_restart(world):
    group, mum, dad = await at_table(world, "6H", "7D", after=["0 attack 6H"])
    rule = hold(world.tg, group)
    await dad.tap(hand(dad), "Take")
    await mum.chat.until(lambda: is_last_hand(hand(mum)))

    await world.stop()
    rule.lift()
    await world.start()
    await world.quiet()

    assert len(results(group)) == 1
