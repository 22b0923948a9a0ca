"""A reply that comes late must not push the hand off a phone's screen while the clock runs."""

import pytest

from durak_bot.sandbox import Fault
from simulation.players import has_button, with_button
from tests.e2e.steps import DAD, MUM, SENDS, at_table, shows


def is_help(call):
    return "/durak" in call["text"]


@pytest.mark.parametrize("effect", [False, True])
@pytest.mark.parametrize("restart", [False, True])
async def test_the_hand_comes_again_below_a_repeated_reply(world, effect, restart):
    _, mum, dad = await at_table(world, MUM, DAD)
    rule = world.tg.faults.add(Fault.drop(effect=effect), method=SENDS, when=is_help)
    outage = world.tg.faults.add(Fault.restart(), method=SENDS, times=None, when=is_help)
    dad.say(dad.chat, "/help")
    await world.tg.until(lambda: rule.hits)
    await mum.tap(mum.chat.last, "6♥️")
    buried = await shows(dad, "Beat it")
    await world.quiet()

    if restart:
        await world.stop()
    outage.lift()
    if restart:
        await world.start()

    await dad.chat.until(lambda: buried.deleted)
    *_, reply, last = dad.chat.messages
    assert "/durak" in reply.text and "Beat it" in last.text


async def test_a_private_lobby_comes_again_below_a_repeated_reply(world):
    mum = world.tg.add_user("Mum")
    outage = world.tg.faults.add(Fault.restart(), method=SENDS, times=None, when=is_help)
    mum.say(mum.chat, "/start")
    mum.say(mum.chat, "/durak")
    buried = await mum.chat.until(lambda: outage.hits and with_button(mum.chat, "Deal"))

    outage.lift()

    await mum.chat.until(lambda: buried.deleted)
    *_, reply, last = mum.chat.messages
    assert "/durak" in reply.text and has_button(last, "Deal")


async def test_a_prompt_reply_stays_at_the_bottom(world):
    _, mum, _ = await at_table(world, MUM, DAD)
    hand = mum.chat.last

    await world.say(mum, mum.chat, "/help")

    assert "/durak" in mum.chat.last.text
    assert not hand.deleted
