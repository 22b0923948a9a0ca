import pytest

from durak_bot.sandbox import Group, User
from tests.sandbox.client import button, keyboard, picture


async def refusal(api, chat, **params):
    return await api.refusal("sendMessage", chat_id=chat.id, text="Hello", **params)


def texts(tg):
    messages = [update["message"] for update in tg.updates if "message" in update]
    return [message["text"] for message in messages if "text" in message]


async def test_the_bot_cannot_write_first_until_a_deep_link_is_opened(tg, api, dad, group):
    assert await refusal(api, tg.add_user("Stranger").chat) == "400 Bad Request: chat not found"
    assert await refusal(api, dad.chat) == (
        "403 Forbidden: bot can't initiate conversation with a user"
    )
    link = {"text": "Start", "url": f"https://t.me/{tg.bot_username}?start=seat_1"}
    await dad.tap(await api.send(group, reply_markup=keyboard([link])), "Start")
    start = tg.updates[-1]["message"]
    assert (start["text"], start["chat"]["id"]) == ("/start seat_1", dad.id)
    assert start["entities"] == [{"type": "bot_command", "offset": 0, "length": 6}]
    assert dad.id > 2**32
    await api.send(dad.chat)


async def test_a_startgroup_link_adds_the_bot_and_starts_it_there(tg, mum):
    group = tg.add_group("New", [mum], privacy=True)
    mum.open_link(f"t.me/{tg.bot_username}?startgroup=x", group)
    assert group.has_bot
    assert texts(tg) == [f"/start@{tg.bot_username} x"]


@pytest.mark.parametrize(
    ("act", "reason"),
    [(User.block, "bot was blocked by the user"), (User.deactivate, "user is deactivated")],
)
async def test_a_person_can_become_unreachable(api, mum, act, reason):
    act(mum)
    assert await refusal(api, mum.chat) == f"403 Forbidden: {reason}"


async def test_blocking_and_unblocking_are_reported(tg, api, mum):
    mum.block()
    mum.unblock()
    changes = [update["my_chat_member"]["new_chat_member"]["status"] for update in tg.updates]
    assert changes == ["kicked", "member"]
    await api.send(mum.chat)


@pytest.mark.parametrize(
    ("act", "error"),
    [
        (Group.remove_bot, "403 Forbidden: bot was kicked from the group chat"),
        (lambda g: g.remove_bot(ban=False), "403 Forbidden: bot is not a member of the group chat"),
        (Group.delete, "403 Forbidden: the group chat was deleted"),
        (Group.mute_bot, "400 Bad Request: not enough rights to send text messages to the chat"),
    ],
)
async def test_a_group_can_shut_the_bot_out(api, group, act, error):
    act(group)
    assert await refusal(api, group) == error


async def test_a_removed_bot_hears_nothing_until_it_is_back(tg, api, mum, group):
    group.remove_bot()
    mum.say(group, "Unheard")
    group.add_bot()
    mum.say(group, "Heard")
    assert texts(tg) == ["Heard"]
    await api.send(group)


async def test_a_muted_bot_cannot_edit_until_unmuted(api, group):
    edit = {"chat_id": group.id, "message_id": (await api.send(group)).id, "text": "New"}
    group.mute_bot()
    assert "have no write access to the chat" in await api.refusal("editMessageText", **edit)
    group.unmute_bot()
    await api.ok("editMessageText", **edit)


async def test_forbidding_photos_leaves_text(api, group):
    group.forbid_photos()
    reply = await api.upload("sendPhoto", "photo", picture(), chat_id=group.id)
    assert reply["description"] == "Bad Request: not enough rights to send photos to the chat"
    await api.send(group)


@pytest.mark.parametrize(
    ("order", "told"),
    [("old_first", ["to", "from"]), ("new_first", ["from", "to"]), ("silent", [])],
)
async def test_after_an_upgrade_sends_name_the_new_chat_and_edits_do_not(
    tg, api, group, order, told
):
    board = await api.send(group)
    tg.updates.clear()
    new = group.upgrade(order)
    keys = [key for update in tg.updates for key in update["message"] if "migrate" in key]
    assert keys == [f"migrate_{way}_chat_id" for way in told]
    reply = await api("sendMessage", chat_id=group.id, text="Hello")
    assert (reply["error_code"], reply["parameters"]) == (400, {"migrate_to_chat_id": new.id})
    await api.ok("editMessageText", chat_id=group.id, message_id=board.id, text="Unseen")
    await api.send(new)


async def test_a_topic_can_be_written_in_until_it_is_closed_or_deleted(tg, api, mum):
    forum = tg.add_group("Forum", [mum], forum=True)
    forum.add_bot()
    topic = forum.create_topic("Cards")
    mum.say(forum, "Here", topic=topic)
    heard = tg.updates[-1]["message"]
    assert (heard["message_thread_id"], heard["is_topic_message"]) == (topic, True)
    assert "forum_topic_created" in heard["reply_to_message"]
    message = await api.send(forum, message_thread_id=topic)
    assert message.topic == topic
    forum.close_topic(topic)
    assert "TOPIC_CLOSED" in await refusal(api, forum, message_thread_id=topic)
    forum.delete_topic(topic)
    assert "thread not found" in await refusal(api, forum, message_thread_id=topic)
    assert message.deleted


async def test_a_reply_thread_has_an_id_but_is_no_topic(tg, api, mum, group):
    group = group.upgrade()
    root = mum.say(group, "Root")
    mum.say(group, "Second reply", reply_thread=mum.say(group, "Reply", reply_thread=root))
    heard = tg.updates[-1]["message"]
    assert heard["message_thread_id"] == root.id
    assert "is_topic_message" not in heard
    assert "thread not found" in await refusal(api, group, message_thread_id=root.id)


async def test_anonymous_admins_and_channels_arrive_under_placeholders(tg, mum, group):
    mum.say(group, "/durak", anonymous=True)
    group.channel_post("/durak")
    group.channel_post("/durak", linked=True)
    heard = [update["message"] for update in tg.updates[-3:]]
    assert [message["from"]["id"] for message in heard] == [1087968824, 136817688, 777000]
    assert [message["sender_chat"]["type"] for message in heard] == ["group", "channel", "channel"]


async def test_privacy_mode_delivers_only_commands_addressed_to_the_bot(tg, mum):
    group = tg.add_group("Quiet", [mum], privacy=True)
    group.add_bot()
    addressed = f"/join@{tg.bot_username.upper()} now"
    for text in ("Hello", "/join", "/join@other_bot", addressed):
        mum.say(group, text)
    assert texts(tg) == [addressed]


async def test_a_stale_tap_carries_old_data_and_the_present_keyboard(tg, api, mum):
    message = await api.send(mum.chat, reply_markup=keyboard([button("A", "old")]))
    stale, fresh = message.button("A"), keyboard([button("B", "new", style="success")])
    await api.ok(
        "editMessageReplyMarkup", chat_id=mum.id, message_id=message.id, reply_markup=fresh
    )
    query = mum.tap(message, stale).update["callback_query"]
    assert (query["data"], query["message"]["reply_markup"]) == ("old", fresh)
    bare = mum.tap_data(message, "x", inaccessible=True).update["callback_query"]["message"]
    assert bare == {"chat": mum.chat.to_json(), "message_id": message.id, "date": 0}


async def test_admins_are_listed_until_they_leave(api, mum, group):
    (owner,) = await api.ok("getChatAdministrators", chat_id=group.id)
    assert (owner["user"]["id"], owner["status"]) == (mum.id, "creator")
    mum.leave(group)
    assert await api.ok("getChatAdministrators", chat_id=group.id) == []
    with pytest.raises(ValueError, match="is not in"):
        mum.say(group, "Hello")


async def test_a_chat_wakes_only_its_own_waiters(mum, group):
    private, shared = mum.chat.changed(), group.changed()
    mum.say(group, "Hello")
    assert (private.done(), shared.done()) == (False, True)
    with pytest.raises(TimeoutError, match="Hello"):
        await group.until(lambda: group.last, timeout=0)
