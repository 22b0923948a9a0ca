import asyncio

import aiohttp
import pytest

from durak_bot.sandbox import NO_REPLY, Fault, Limits, Sandbox
from tests.sandbox.client import Api


@pytest.mark.parametrize("carrier", ["json", "data", "params"])
async def test_parameters_come_as_json_form_or_query(api, mum, carrier):
    fields = {"chat_id": str(mum.id), "text": "123", "disable_notification": "true"}
    async with api.http.post(f"{api.base}/SENDmessage", **{carrier: fields}) as response:
        assert response.status == 200
    assert (mum.chat.last.text, mum.chat.last.silent) == ("123", True)


async def test_a_document_arrives_as_multipart(api, mum):
    await api.upload("sendDocument", "document", b"\0" * 2**21, chat_id=mum.id)
    assert mum.chat.last.document == ("file.bin", b"\0" * 2**21)


async def test_a_wrong_token_or_method_is_refused(api):
    assert await api.refusal("sendPigeon") == "404 Not Found"
    api.base += "x"
    assert await api.refusal("getMe") == "401 Unauthorized"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({}, '"text" of sendMessage is required'),
        ({"text": "a", "colour": "red"}, '"colour" of sendMessage is unknown'),
        ({"text": ["a"]}, "must be of type String"),
        ({"text": "\ud800"}, "UTF-8"),
        ({"text": "a", "message_thread_id": True}, "must be of type Integer"),
        ({"text": "a", "reply_markup": "{"}, "can't parse reply_markup"),
        ({"text": "a", "reply_markup": {"inline_keyboard": [{}]}}, "must be of type Array"),
        ({"text": "a", "parse_mode": "Markdown"}, "unsupported parse_mode"),
    ],
)
async def test_bad_fields_are_named(api, mum, fields, reason):
    assert reason in await api.refusal("sendMessage", chat_id=mum.id, **fields)


@pytest.mark.parametrize(
    ("kind", "body"),
    [("application/json", b"{"), ("application/json", b"[]"), ("multipart/form-data", b"a")],
)
async def test_a_garbled_body_is_a_bad_request(api, kind, body):
    headers = {"Content-Type": kind}
    async with api.http.post(f"{api.base}/getMe", data=body, headers=headers) as response:
        assert (await response.json())["error_code"] == 400


async def test_a_rule_strikes_only_its_method_and_chat_and_only_so_often(tg, api, mum, group):
    rule = tg.faults.add(Fault.flood(7), method="sendMessage", chat=group, times=2)
    await api.send(mum.chat)
    await api.ok("getChatAdministrators", chat_id=group.id)
    replies = [await api("sendMessage", chat_id=group.id, text="a") for _ in range(3)]
    assert [reply.get("parameters") for reply in replies] == [{"retry_after": 7}] * 2 + [None]
    assert (rule.hits, len(group.bot_messages), tg.counts["sendMessage", 429]) == (2, 1, 2)


async def test_a_rule_for_a_misspelt_method_is_refused(tg):
    with pytest.raises(ValueError, match="sendMesage"):
        tg.faults.add(Fault.restart(), method="sendMesage")


async def test_a_reply_may_not_be_json(tg, api):
    tg.faults.add(Fault.not_json())
    async with api.http.post(f"{api.base}/getMe") as response:
        assert (response.status, (await response.text())[:6]) == (502, "<html>")


@pytest.mark.parametrize("effect", [True, False])
@pytest.mark.parametrize("make", [Fault.hang, Fault.drop])
async def test_a_call_without_a_reply_may_or_may_not_have_worked(tg, api, mum, make, effect):
    rule = tg.faults.add(make(effect=effect))
    sending = asyncio.create_task(api.send(mum.chat))
    (call,) = await tg.until(lambda: tg.calls)
    assert (call.status, call.chat_id, len(mum.chat.messages)) == (NO_REPLY, mum.id, effect)
    if make == Fault.hang:
        await api.ok("getMe")
        assert not sending.done()
        rule.remove()
    with pytest.raises(aiohttp.ClientConnectionError):
        await sending


async def test_a_delayed_call_takes_effect_after_its_client_has_left(tg, api, mum):
    arrived = asyncio.Event()
    tg.faults.add(Fault.delay(0.05), when=lambda params: arrived.set() or True)
    sending = asyncio.create_task(api.send(mum.chat))
    await arrived.wait()
    sending.cancel()
    assert (await mum.chat.until(lambda: mum.chat.last)).text == "Hello"


async def test_latency_falls_on_both_sides_of_the_effect(tg, api, mum):
    tg.latency = 0.1
    now = asyncio.get_running_loop().time
    start = now()
    message = await api.send(mum.chat)
    assert start + 0.049 < message.sent_at < now() - 0.049


async def test_an_outage_swallows_an_open_poll_and_loses_no_update(tg, api, mum):
    poll = asyncio.create_task(api("getUpdates", timeout=50))
    await tg.until(lambda: tg.is_polled)
    outage = tg.faults.outage()
    mum.say(mum.chat, "a")
    await tg.until(lambda: tg.counts["getUpdates", NO_REPLY])
    outage.lift()
    with pytest.raises(aiohttp.ClientConnectionError):
        await poll
    assert len(await api.ok("getUpdates")) == 1


async def test_random_faults_follow_the_seed(api):
    async def statuses(seed):
        async with Sandbox(limits=Limits.none(), seed=seed) as tg:
            tg.faults.random(0.25, [Fault.restart(), Fault.bad_gateway()])
            for _ in range(60):
                await Api(tg, api.http)("getMe")
            return [call.status for call in tg.calls]

    run = await statuses(1)
    assert run == await statuses(1) != await statuses(2)
    assert set(run) == {200, 500, 502}
    assert 35 < run.count(200) < 55


async def test_the_server_comes_back_on_its_port_with_its_updates(tg, api, mum):
    poll = asyncio.create_task(api("getUpdates", timeout=50))
    await tg.until(lambda: tg.is_polled)
    await tg.stop_listening()
    with pytest.raises(aiohttp.ClientConnectionError):
        await poll
    mum.say(mum.chat, "a")
    await tg.start_listening()
    assert len(await api.ok("getUpdates")) == 1
