import asyncio

import pytest

from durak_bot.sandbox import Limits
from durak_bot.sandbox.errors import ApiError
from durak_bot.sandbox.limits import FloodControl

PRIVATE, GROUP = 1, -1


class StillClock:
    time = 0.0

    def now(self):
        return self.time


@pytest.fixture
def clock():
    return StillClock()


def wait(flood, chat_id):
    try:
        flood.spend_in_chat(chat_id)
    except ApiError as error:
        return error.parameters["retry_after"]
    return 0


def test_a_chat_gets_a_burst_of_three_and_then_one_a_second(clock):
    flood = FloodControl(Limits(), clock)
    assert [wait(flood, PRIVATE) for _ in range(5)] == [0, 0, 0, 1, 1]
    for clock.time in range(1, 100):
        assert [wait(flood, PRIVATE), wait(flood, PRIVATE)] == [0, 1]


@pytest.mark.parametrize(
    ("limits", "chat_id"), [(Limits(), GROUP), (Limits(private_per_minute=20), PRIVATE)]
)
def test_the_minute_is_a_sliding_window(clock, limits, chat_id):
    flood = FloodControl(limits, clock)
    for clock.time in range(50, 70):
        assert wait(flood, chat_id) == 0
    clock.time = 70
    assert wait(flood, chat_id) == 40
    clock.time = 110
    assert [wait(flood, chat_id), wait(flood, chat_id)] == [0, 1]


def test_deletions_share_only_the_overall_limit(clock):
    flood = FloodControl(Limits(), clock)
    for _ in range(27):
        flood.spend_overall()
    assert [wait(flood, PRIVATE) for _ in range(3)] == [0, 0, 0]
    assert wait(flood, GROUP) == 1


def test_zero_lifts_every_limit(clock):
    flood = FloodControl(Limits.none(), clock)
    assert not any(wait(flood, GROUP) for _ in range(100))


async def test_edits_share_the_budget_while_answers_and_deletions_pass(tg, api, mum, group):
    tg.limits = Limits(chat_per_second=0, group_per_minute=2)
    message = await api.send(group)
    at = {"chat_id": group.id, "message_id": message.id}
    await api.ok("editMessageText", **at, text="Two")
    reply = await api("editMessageText", **at, text="Three")
    seconds = reply["parameters"]["retry_after"]
    assert reply["description"] == f"Too Many Requests: retry after {seconds}"
    assert (reply["error_code"], message.text) == (429, "Two")
    await api.ok("answerCallbackQuery", callback_query_id=mum.tap_data(message, "a").id)
    await api.ok("deleteMessage", **at)
    tg.advance(seconds)
    await api.send(group)


async def test_a_short_flood_wait_can_be_held_in_place_of_a_429(tg, api, mum):
    tg.limits = Limits(chat_per_second=20, chat_burst=1, hold_seconds=8)
    first, second = await api.send(mum.chat), await api.send(mum.chat)
    assert second.sent_at - first.sent_at >= 0.049

    tg.limits = Limits(chat_per_second=0.1, chat_burst=1, hold_seconds=8)
    await api.send(mum.chat)
    assert (await api.refusal("sendMessage", chat_id=mum.id, text="Hello")).startswith("429")


async def test_a_poll_that_repeats_its_offset_at_once_is_cut_to_one_update_and_waits(tg, api, mum):
    tg.limits = Limits()
    for _ in range(3):
        mum.say(mum.chat, "Hello")
    assert len(await api.ok("getUpdates")) == 3
    tg.advance(-60)  # however slow the machine, the next comes "at once"
    assert len(await api.ok("getUpdates")) == 1
    tg.advance(1)
    *_, last = updates = await api.ok("getUpdates")
    assert len(updates) == 3

    assert await api.ok("getUpdates", offset=last["update_id"] + 1) == []
    tg.advance(-60)
    waiting = asyncio.create_task(api.ok("getUpdates", offset=last["update_id"] + 1))
    await tg.until(lambda: tg.is_polled)
    mum.say(mum.chat, "Hello")
    assert len(await waiting) == 1
