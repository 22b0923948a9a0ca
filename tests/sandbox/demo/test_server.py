import asyncio
import errno
import json
import re

import aiohttp
import pytest

from durak_bot.sandbox.demo import Demo, server
from tests.sandbox.client import button, keyboard, picture


@pytest.fixture
async def demo(tg):
    async with Demo(tg) as demo:
        yield demo


@pytest.fixture
async def page(demo):
    async with aiohttp.ClientSession(demo.url) as http:
        yield http


async def state_when(stream, predicate):
    async for line in stream.content:
        if line.startswith(b"data: ") and predicate(state := json.loads(line[6:])):
            return state
    raise AssertionError("the stream ended")


async def test_the_group_has_the_bot_three_languages_and_a_newcomer(demo):
    first = demo.people[0]
    assert demo.group.has_bot
    assert (first.language, first.started) == ("en", True)
    assert {person.language for person in demo.people} == {"en", "ru", "uk"}
    assert not all(person.started for person in demo.people)


async def test_every_file_that_the_page_names_is_served_under_a_strict_policy(page):
    seen, paths = set(), ["/"]
    while paths:
        response = await page.get(path := paths.pop())
        assert response.status == 200
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none';")
        seen.add(path)
        paths += set(re.findall(r'"\.?(/\w+\.\w+)"', await response.text())) - seen
    assert seen == {"/"} | {f"/{name}" for name in server.STATIC if name != "index.html"}
    assert (await page.get("/..%2Fserver.py")).status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.invalid"},
        {"Host": "localhost.other.invalid"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
async def test_requests_from_other_sites_are_refused(demo, page, headers):
    body = {"person": demo.people[0].id, "chat": "private", "text": "Hi"}
    assert (await page.get("/events", headers=headers)).status == 403
    assert (await page.post("/say", json=body, headers=headers)).status == 403
    assert demo.people[0].chat.messages == []


@pytest.mark.parametrize(
    ("change", "status"),
    [
        ({"text": " "}, 400),
        ({"text": "x" * 4097}, 400),
        ({"text": "\ud800"}, 400),
        ({"text": 5}, 400),
        ({"person": 5}, 404),
        ({"chat": "other"}, 404),
        ({"text": "x" * 2**17}, 413),
    ],
)
async def test_a_bad_message_is_refused_and_not_posted(demo, page, change, status):
    body = {"person": demo.people[0].id, "chat": "private", "text": "Hi"} | change
    assert (await page.post("/say", json=body)).status == status
    assert demo.people[0].chat.messages == []


async def test_only_a_json_object_is_read(page):
    assert (await page.post("/say", data="{}")).status == 415
    assert (await page.post("/say", json=[])).status == 400


async def test_what_a_person_types_reaches_the_bot_and_the_page_as_text(tg, demo, page):
    stream = await page.get("/events")
    body = {"person": demo.people[1].id, "chat": "group", "text": "<b>😀</b> /durak"}
    await page.post("/say", json=body, headers={"Origin": demo.url})
    state = await state_when(stream, lambda state: len(state["group"]["messages"]) == 2)
    assert state["group"]["messages"][1]["spans"] == [
        {"text": "<b>😀</b> ", "styles": [], "url": None},
        {"text": "/durak", "styles": ["bot_command"], "url": None},
    ]
    assert tg.updates[-1]["message"]["from"]["language_code"] == "ru"


async def test_whoever_the_bot_points_at_is_awaited_until_the_buttons_go(api, demo, page):
    stream = await page.get("/events")
    person = demo.people[0]
    hand = await api.send(person.chat, text="👉 Go", reply_markup=keyboard([button("Take")]))
    state = await state_when(stream, lambda state: state["people"][0]["messages"])
    assert [shown["waiting"] for shown in state["people"]] == [True, False, False, False, False]
    await api.ok("editMessageReplyMarkup", chat_id=person.id, message_id=hand.id)
    state = await state_when(stream, lambda state: not state["people"][0]["waiting"])
    assert state["people"][0]["messages"][0]["keyboard"] == []


async def test_a_tap_returns_the_bots_answer(tg, api, demo, page):
    message = await api.send(demo.group)
    body = {"person": demo.people[0].id, "chat": "group", "message": message.id, "data": "go"}
    tapping = asyncio.create_task(page.post("/tap", json=body))
    query = await tg.until(lambda: tg.updates[-1].get("callback_query"))
    await api.ok("answerCallbackQuery", callback_query_id=query["id"], text=query["data"])
    assert await (await tapping).json() == {"text": "go", "url": None, "show_alert": False}


async def test_a_tap_that_goes_nowhere_says_why(api, demo, page, monkeypatch):
    monkeypatch.setattr(server, "ANSWER_SECONDS", 0)
    message = await api.send(demo.group)
    body = {"person": demo.people[0].id, "chat": "group", "message": message.id, "data": "go"}
    assert await (await page.post("/tap", json=body)).text() == "The bot did not answer."
    demo.people[0].delete(message)
    assert await (await page.post("/tap", json=body)).text() == "That message is gone."


async def test_a_newcomer_presses_start_before_a_deep_link_is_sent(tg, demo, page):
    newcomer = demo.people[-1]
    body = {"person": newcomer.id, "url": f"https://t.me/{tg.bot_username}?start=seat"}
    opened = await (await page.post("/open", json=body)).json()
    assert (opened, newcomer.started) == ({"chat": "private", "needs_start": True}, False)
    await page.post("/open", json=body | {"start": True})
    assert [message.text for message in newcomer.chat.messages] == ["/start seat"]
    assert (await page.post("/open", json=body | {"url": "https://other.invalid"})).status == 400


async def test_a_share_link_is_posted_in_the_group_as_the_persons_own_message(demo, page):
    body = {"person": demo.people[1].id, "url": "https://t.me/share/url?url=t.me%2Fa&text=Go%21"}
    opened = await (await page.post("/open", json=body)).json()
    assert opened == {"chat": "group", "needs_start": False}
    posted = demo.group.messages[-1]
    assert (posted.sender, posted.text) == (demo.people[1], "t.me/a\nGo!")


async def test_a_share_link_too_long_for_a_message_is_refused(demo, page):
    before = demo.group.messages
    body = {"person": demo.people[0].id, "url": f"t.me/share/url?url=a&text={'x' * 4096}"}
    assert (await page.post("/open", json=body)).status == 400
    assert demo.group.messages == before


async def test_photos_are_shown_and_documents_only_downloaded(api, demo, page):
    chat = demo.people[0].chat
    await api.upload("sendPhoto", "photo", picture(), chat_id=chat.id)
    await api.upload("sendDocument", "document", b"<html>", chat_id=chat.id)
    state = await state_when(await page.get("/events"), bool)
    photo, document = [await page.get(m["file"]["url"]) for m in state["people"][0]["messages"]]
    assert (photo.content_type, await photo.read()) == ("image/jpeg", picture())
    assert (document.content_type, await document.read()) == ("application/octet-stream", b"<html>")
    assert document.content_disposition.filename == "file.bin"
    assert (await page.get("/files/none")).status == 404


async def test_a_busy_port_is_named(tg, demo):
    with pytest.raises(OSError, match=f"port {demo.port}") as raised:
        await Demo(tg, port=demo.port).__aenter__()
    assert raised.value.errno == errno.EADDRINUSE


async def test_stopping_does_not_wait_for_an_open_page(tg, api):
    async with Demo(tg) as demo:
        stream = await api.http.get(f"{demo.url}/events")
    with pytest.raises(aiohttp.ClientError):
        await stream.read()
