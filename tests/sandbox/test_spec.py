import asyncio

import pytest
import telegram
from telegram import InlineKeyboardButton, InlineKeyboardMarkup

from durak_bot.sandbox import schema
from tests.sandbox.client import picture
from tests.sandbox.spec import Spec


@pytest.fixture
def spec():
    return Spec.load()


@pytest.mark.parametrize("name", [*schema.METHODS, *schema.OBJECTS])
def test_the_field_tables_agree_with_the_specification(spec, name):
    ours = (schema.METHODS | schema.OBJECTS)[name]
    theirs = {field["name"]: field for field in (spec.methods | spec.types)[name].get("fields", [])}
    for field, kind in ours.items():
        assert set(kind.rstrip("!").split("|")) <= set(theirs[field]["types"])
    required = {field for field, kind in ours.items() if kind.endswith("!")}
    # These are optional only for rich messages, and for inline ones that the sandbox cannot edit.
    excused = {"chat_id", "message_id", "text"} & set(ours) if name.startswith("edit") else set()
    if "inline_message_id" in ours:
        excused &= {"text"}
    assert required == {field for field in theirs if theirs[field]["required"]} | excused


def test_each_variant_has_the_tag_that_the_specification_gives_it(spec):
    for union, variants in schema.UNIONS.items():
        for tag, variant in variants.items():
            assert variant in spec.types[union]["subtypes"]
            assert spec.types[variant]["fields"][0]["description"].endswith(f"must be {tag}")


async def test_every_method_and_kind_of_update_agrees_with_the_specification(spec, tg, mum, dad):
    forum = tg.add_group("Forum", [mum, dad], admins=[mum, dad], forum=True)
    forum.add_bot(mum)
    topic = forum.create_topic("Cards")
    keys = InlineKeyboardMarkup([[InlineKeyboardButton("Go", callback_data="go", style="success")]])
    async with telegram.Bot(tg.token, base_url=f"{tg.url}/bot") as bot:
        text = f'<b>Hi</b> <a href="tg://user?id={mum.id}">Mum</a> /join'
        text += ' <tg-time unix="1800000000" format="t">soon</tg-time>'
        sent = await bot.send_message(
            forum.id, text, "HTML", reply_markup=keys, message_thread_id=topic
        )
        tap = mum.tap(forum.last, "Go")
        mum.tap_data(forum.last, "x", inaccessible=True)
        await bot.answer_callback_query(tap.id, "Done", url=f"t.me/{tg.bot_username}?start=a")
        await sent.edit_text("Again", disable_web_page_preview=True)
        await sent.edit_media(telegram.InputMediaPhoto(picture(), "<i>Board</i>", "HTML"))
        await sent.edit_caption("Later")
        await sent.edit_reply_markup(keys)
        await sent.delete()
        photo = await bot.send_photo(mum.id, picture(), "Hand")
        await bot.send_document(mum.id, b"{}", filename="a.json", reply_to_message_id=photo.id)
        await bot.delete_messages(mum.id, [photo.id])
        forum.promote_bot()
        await bot.get_chat_administrators(forum.id)
        await bot.get_chat_member(forum.id, dad.id)
        await bot.set_my_commands([("go", "Go")], telegram.BotCommandScopeAllGroupChats(), "ru")
        await bot.get_my_commands(telegram.BotCommandScopeAllGroupChats(), "ru")
        await bot.delete_my_commands(telegram.BotCommandScopeChat(mum.id))
        await bot.set_my_description("Cards")
        await bot.set_chat_menu_button(menu_button=telegram.MenuButtonCommands())
        await bot.get_chat_menu_button()
        tg.inline_mode = True
        typing = asyncio.create_task(mum.query("hi"))
        query = await tg.until(lambda: tg.updates[-1].get("inline_query"))
        content = telegram.InputTextMessageContent("Hi")
        article = telegram.InlineQueryResultArticle("1", "Hi", content, keys)
        await bot.answer_inline_query(query["id"], [article])
        inline = mum.send_inline(forum, (await typing)[0])
        mum.tap(inline, "Go")
        await bot.edit_message_text("Bye", inline_message_id=inline.inline_id)
        await bot.set_my_short_description("Cards")
        await bot.delete_webhook(drop_pending_updates=True)
        await bot.set_webhook(f"{tg.url}/hook", secret_token="s", allowed_updates=[])
        await bot.get_webhook_info()
        await bot.delete_webhook()
        await bot.get_updates(allowed_updates=telegram.Update.ALL_TYPES)

        mum.edit(mum.say(forum, "/durak", topic=topic, anonymous=True), "/join")
        dad.say(forum, "Yes", reply_thread=forum.channel_post("News", linked=True))
        forum.close_topic(topic)
        forum.reopen_topic(topic)
        forum.rename("Club")
        dad.leave(forum)
        dad.join(forum)
        forum.remove_member(dad, ban=True)
        forum.forbid_photos()
        forum.mute_bot()
        forum.remove_bot()
        mum.block()
        old = tg.add_group("Old", [mum])
        old.add_bot()
        old.upgrade()
        with pytest.raises(telegram.error.ChatMigrated):
            await bot.send_message(old.id, "Hello")
        assert len(await bot.get_updates()) == len(tg.pending_updates) > 0

    assert {call.method for call in tg.calls if call.status == 200} == set(schema.METHODS)
    assert any("chat_member" in update for update in tg.updates)
    assert spec.problems(tg) == []


@pytest.mark.parametrize(
    ("value", "kind", "problem"),
    [
        ({"id": 1}, "Chat", "x.type: missing"),
        ({"id": True, "type": "group"}, "Chat", "x.id: expected Integer, got bool"),
        ({"id": 1, "type": "group", "name": "A"}, "Chat", "x.name: unknown field"),
        ([1, "2"], "Array of Integer", "x[]: expected Integer, got str"),
        ({"type": "everyone"}, "BotCommandScope", "x.type: expected default"),
    ],
)
def test_the_checker_finds_what_is_wrong(spec, value, kind, problem):
    assert spec.check(value, [kind], "x") == [problem]


async def test_the_checker_finds_a_bad_request_in_the_log(spec, tg, api, mum):
    await api("sendMessage", chat_id=mum.id, txt="Hi")
    assert spec.problems(tg) == ["sendMessage.text: missing", "sendMessage.txt: unknown field"]
