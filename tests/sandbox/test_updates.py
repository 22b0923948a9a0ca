import asyncio

import pytest


def texts(updates):
    return [update["message"]["text"] for update in updates]


def after(updates):
    return updates[-1]["update_id"] + 1


async def open_poll(tg, api):
    poll = asyncio.create_task(api("getUpdates", timeout=50))
    await tg.until(lambda: tg.is_polled)
    return poll


async def test_an_update_comes_again_until_a_higher_offset_confirms_it(api, mum):
    for text in "abc":
        mum.say(mum.chat, text)
    first = await api.ok("getUpdates", limit=2)
    assert texts(first) == ["a", "b"]
    assert texts(await api.ok("getUpdates")) == ["a", "b", "c"]
    assert texts(await api.ok("getUpdates", offset=after(first))) == ["c"]
    assert texts(await api.ok("getUpdates")) == ["c"]


async def test_a_negative_offset_forgets_all_but_the_last(api, mum):
    for text in "abc":
        mum.say(mum.chat, text)
    assert texts(await api.ok("getUpdates", offset=-1)) == ["c"]


async def test_a_long_poll_returns_when_something_happens(tg, api, mum):
    poll = await open_poll(tg, api)
    mum.say(mum.chat, "a")
    assert texts((await poll)["result"]) == ["a"]


async def test_a_second_poller_ends_the_first(tg, api):
    poll = await open_poll(tg, api)
    assert await api.ok("getUpdates") == []
    assert (await poll)["description"].startswith("Conflict: terminated by other getUpdates")


async def test_a_poll_whose_client_left_is_forgotten(tg, api):
    poll = await open_poll(tg, api)
    poll.cancel()
    await tg.until(lambda: not tg.is_polled)
    await api.ok("getUpdates")
    assert tg.counts.of(status=409) == 0


async def test_a_webhook_ends_polling(tg, api):
    poll = await open_poll(tg, api)
    await api.ok("setWebhook", url=f"{tg.url}/hook")
    assert (await poll)["error_code"] == 409
    assert (await api.refusal("getUpdates")).startswith("409 Conflict: can't use getUpdates")


async def test_allowed_updates_last_until_changed(api, mum):
    await api.ok("getUpdates", allowed_updates=["callback_query"])
    await api.ok("getUpdates")
    mum.say(mum.chat, "unheard")
    await api.ok("getUpdates", allowed_updates=[])
    mum.say(mum.chat, "heard")
    assert texts(await api.ok("getUpdates")) == ["heard"]


async def test_taps_wait_150_seconds_and_messages_a_day(tg, api, mum):
    mum.tap_data(mum.say(mum.chat, "a"), "data")
    tg.advance(151)
    assert texts(await api.ok("getUpdates")) == ["a"]
    tg.advance(24 * 3600)
    assert await api.ok("getUpdates") == []


async def test_a_redelivered_update_gets_past_the_offset_once(tg, api, mum):
    mum.say(mum.chat, "a")
    batch = await api.ok("getUpdates")
    tg.faults.redeliver()
    assert await api.ok("getUpdates", offset=after(batch)) == batch
    assert await api.ok("getUpdates", offset=after(batch)) == []


@pytest.mark.parametrize("lower", [True, False])
async def test_an_offset_from_before_a_jump_confirms_nothing_after_it(tg, api, mum, lower):
    mum.say(mum.chat, "a")
    tg.faults.jump_update_id(lower=lower)
    mum.say(mum.chat, "b")
    old = await api.ok("getUpdates")
    new = await api.ok("getUpdates", offset=after(old))
    assert (texts(old), texts(new), after(new) < after(old)) == (["a"], ["b"], lower)
    assert await api.ok("getUpdates", offset=after(old)) == new
    assert await api.ok("getUpdates", offset=after(new)) == []
