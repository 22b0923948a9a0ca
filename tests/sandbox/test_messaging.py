import pytest

from durak_bot.sandbox import Answer, Sandbox
from tests.sandbox.client import Api, button, keyboard, picture

TOO_OLD = "400 Bad Request: query is too old and response timeout expired or query ID is invalid"


def at(message):
    return {"chat_id": message.chat.id, "message_id": message.id}


async def test_an_edit_shows_at_once_and_the_history_keeps_every_version(api, mum):
    events = []
    mum.chat.listen(lambda event, message: events.append((event, message.text)))
    message = await api.send(
        mum.chat, "<b>One</b>", parse_mode="HTML", reply_markup=keyboard([button("A")])
    )
    await api.ok("editMessageText", **at(message), text="Two")
    await api.ok("deleteMessage", **at(message))
    assert [(v.html, len(v.buttons)) for v in message.versions] == [("<b>One</b>", 1), ("Two", 0)]
    assert events == [("sent", "One"), ("edited", "Two"), ("deleted", "Two")]
    assert (mum.chat.messages, mum.chat.history) == ([], [message])


async def test_without_log_and_history_only_the_present_is_kept(api):
    async with Sandbox(log_calls=False, keep_history=False) as tg:
        quiet = Api(tg, api.http)
        user = tg.add_user("Ira")
        user.say(user.chat, "Hi")
        message = await quiet.send(user.chat)
        await quiet.ok("editMessageText", **at(message), text="Two")
        assert [version.text for version in message.versions] == ["Two"]
        assert tg.calls == tg.updates == user.chat.history == []
        assert tg.counts.of(status=200) == 2


async def test_lengths_are_counted_after_parsing(api, mum):
    to = {"chat_id": mum.id, "parse_mode": "HTML"}
    await api.ok("sendMessage", **to, text=f"<b>{'&lt;' * 4096}</b>")
    assert "message is too long" in await api.refusal("sendMessage", **to, text="x" * 4097)
    assert "text is empty" in await api.refusal("sendMessage", **to, text="<b> </b>")
    assert (await api.upload("sendPhoto", "photo", picture(), **to, caption="&lt;" * 1024))["ok"]
    reply = await api.upload("sendPhoto", "photo", picture(), **to, caption="x" * 1025)
    assert reply["description"] == "Bad Request: message caption is too long"


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        ([[button("A", "")]], "BUTTON_DATA_INVALID"),
        ([[button("A", "я" * 33)]], "BUTTON_DATA_INVALID"),
        ([[button("A", style="red")]], "style"),
        ([[button(" ")]], "non-empty"),
        ([[{"text": "A"}]], "either"),
        ([[button("A")] * 9], "8 buttons"),
        ([[button("A")]] * 101, "too long"),
        ([[{"text": "A", "url": "javascript:alert(1)"}]], "URL_INVALID"),
        ([[{"text": "A", "url": "https://t.me/durak_sandbox_bot?start=a:b"}]], "URL_INVALID"),
        ([[{"text": "A", "url": f"t.me/durak_sandbox_bot?start={'a' * 65}"}]], "URL_INVALID"),
    ],
)
async def test_an_illegal_keyboard_is_refused(api, mum, rows, reason):
    markup = keyboard(*rows)
    assert reason in await api.refusal("sendMessage", chat_id=mum.id, text="A", reply_markup=markup)
    assert mum.chat.messages == []


async def test_the_largest_legal_keyboard_passes(api, mum):
    full = button("A", "я" * 32, style="danger")
    message = await api.send(mum.chat, reply_markup=keyboard(*[[full] * 8] * 12, [full] * 4))
    assert len(message.buttons) == 100


async def test_an_edit_must_change_what_is_shown(api, mum):
    message = await api.send(mum.chat, "<b>A</b>", parse_mode="HTML")
    same = {**at(message), "text": "<strong>A</strong> ", "parse_mode": "HTML"}
    assert "message is not modified: " in await api.refusal("editMessageText", **same)
    await api.ok("editMessageText", **at(message), text="A")
    assert len(message.versions) == 2


async def test_text_turns_into_a_photo_and_never_back(api, mum):
    message = await api.send(mum.chat)
    assert "no caption in" in await api.refusal("editMessageCaption", **at(message), caption="A")
    media = '{"type": "photo", "media": "attach://board", "caption": "Board"}'
    await api.upload("editMessageMedia", "board", picture(), **at(message), media=media)
    assert (message.photo, message.text) == (picture(), "Board")
    assert "no text in" in await api.refusal("editMessageText", **at(message), text="A")


async def test_a_photo_must_be_a_picture_or_a_known_file(api, mum):
    reply = await api.upload("sendPhoto", "photo", b"text", chat_id=mum.id)
    assert "IMAGE_PROCESS_FAILED" in reply["description"]
    reply = await api.upload("sendPhoto", "photo", picture((210, 10)), chat_id=mum.id)
    assert "PHOTO_INVALID_DIMENSIONS" in reply["description"]
    assert "wrong file identifier" in await api.refusal("sendPhoto", chat_id=mum.id, photo="none")
    reply = await api.upload("sendPhoto", "photo", picture(), chat_id=mum.id)
    await api.ok("sendPhoto", chat_id=mum.id, photo=reply["result"]["photo"][0]["file_id"])
    assert [message.photo for message in mum.chat.messages] == [picture(), picture()]


async def test_a_message_that_a_person_deleted_is_gone(api, mum):
    gone, kept = await api.send(mum.chat), await api.send(mum.chat)
    mum.delete(gone)
    assert "to edit not found" in await api.refusal("editMessageText", **at(gone), text="A")
    assert "to delete not found" in await api.refusal("deleteMessage", **at(gone))
    await api.ok("deleteMessages", chat_id=mum.id, message_ids=[gone.id, kept.id])
    assert kept.deleted


async def test_other_peoples_messages_in_a_group_are_out_of_reach(api, mum, group):
    hers = mum.say(group, "Mine")
    assert "can't be edited" in await api.refusal("editMessageText", **at(hers), text="A")
    assert "can't be deleted" in await api.refusal("deleteMessage", **at(hers))


async def test_after_two_days_a_message_can_be_edited_but_not_deleted(tg, api, mum):
    message = await api.send(mum.chat)
    tg.advance(48 * 3600 + 1)
    assert "can't be deleted" in await api.refusal("deleteMessage", **at(message))
    await api.ok("editMessageText", **at(message), text="Later")


async def test_a_tap_is_answered_once(api, mum):
    message = await api.send(mum.chat, reply_markup=keyboard([button("Take 3 cards", "t")]))
    tap = mum.tap(message, "Take")
    assert tap.answer is None
    query = {"callback_query_id": tap.id}
    assert "TOO_LONG" in await api.refusal("answerCallbackQuery", **query, text="x" * 201)
    assert "URL_INVALID" in await api.refusal("answerCallbackQuery", **query, url="https://a.b")
    await api.ok("answerCallbackQuery", **query, text="Taken", show_alert=True)
    assert await tap == Answer("Taken", None, True)
    assert await api.refusal("answerCallbackQuery", **query) == TOO_OLD


async def test_a_late_answer_is_refused(tg, api, mum):
    message = await api.send(mum.chat)
    first, second = mum.tap_data(message, "a"), mum.tap_data(message, "b")
    first.expire()
    assert await api.refusal("answerCallbackQuery", callback_query_id=first.id) == TOO_OLD
    tg.advance(151)
    assert await api.refusal("answerCallbackQuery", callback_query_id=second.id) == TOO_OLD


async def test_each_person_gets_the_narrowest_menu_in_their_language(tg, api, mum, dad, group):
    def menu(name):
        return [{"command": name, "description": name.title()}]

    in_groups = {"type": "all_group_chats"}
    await api.ok("setMyCommands", commands=menu("help"))
    await api.ok("setMyCommands", commands=menu("join"), scope=in_groups)
    await api.ok("setMyCommands", commands=menu("sit"), scope=in_groups, language_code="ru")
    assert tg.profile.menu(dad, dad.chat) == {"help": "Help"}
    assert tg.profile.menu(mum, group) == {"join": "Join"}
    assert tg.profile.menu(dad, group) == {"sit": "Sit"}
    assert await api.ok("getMyCommands", scope=in_groups) == menu("join")
    assert "COMMAND_INVALID" in await api.refusal("setMyCommands", commands=menu("Join"))
    assert "language" in await api.refusal("setMyDescription", language_code="ru-RU")
    assert "INVALID" in await api.refusal("setMyShortDescription", short_description="x" * 121)
