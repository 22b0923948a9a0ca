import json

import pytest

from durak_bot.chat.incoming import BotStandingChanged, Said, Tap
from durak_bot.chat.intake.parsing import UpdateParser

PARSER = UpdateParser(bot_id=5, bot_name="DurakBot", commands={"durak"})
MUM = {"id": 7, "is_bot": False, "first_name": "Mum", "last_name": "Secret"}
GROUP, PRIVATE = {"id": -1, "type": "group", "title": "Family"}, {"id": 7, "type": "private"}
FROM_MUM = {"update_id": 1, "chat_id": -1, "title": "Family", "sender_id": 7, "sender_name": "Mum"}


def message(text, chat=GROUP, **fields):
    return {"message_id": 1, "date": 99, "chat": chat, "from": MUM, "text": text, **fields}


def parse(**update):
    return PARSER.parse({"update_id": 1, **update})


@pytest.mark.parametrize(
    ("text", "words"), [("/durak", ""), ("/DURAK@durakbot", ""), ("/durak  24\nfast", "24 fast")]
)
def test_a_command_is_kept_with_its_words(text, words):
    said = Said(**FROM_MUM, message_id=1, command="durak", words=words)
    assert parse(message=message(text)) == said


@pytest.mark.parametrize(
    "update",
    [
        {"message": message("hello")},
        {"message": message("/weather")},
        {"message": message("/durak@OtherBot")},
        {"message": message("/durak", forward_origin={})},
        {"message": message("/durak", chat={"id": -2, "type": "channel"})},
        {"edited_message": message("/durak")},
        {"a_kind_from_the_future": {}},
    ],
)
def test_what_is_not_meant_for_the_bot_is_dropped(update):
    assert parse(**update) is None


def test_neither_private_chatter_nor_a_tapped_hand_is_kept():
    keys = [[{"text": "Secret", "callback_data": data} for data in ("tapped", "Secret")]]
    hand = message("Secret", PRIVATE, reply_markup={"inline_keyboard": keys})

    chatter = parse(message=message("Secret", PRIVATE))
    tap = parse(callback_query={"id": "1", "from": MUM, "data": "tapped", "message": hand})

    assert (chatter.chat_id, tap.chat_id, tap.is_offered) == (7, 7, True)
    assert "Secret" not in chatter.encode() + tap.encode()


def test_text_that_no_database_stores_is_mended():
    assert parse(message=message("/durak \0a\ud800")).words == "a?"


@pytest.mark.parametrize(
    "raw",
    [
        None,
        [],
        {"update_id": "1"},
        {"update_id": 2**63},
        {"update_id": 1, "message": {}},
        {"update_id": 1, "message": message(5)},
        {"update_id": 1, "callback_query": {"id": "1", "from": None}},
        {"update_id": 1, "callback_query": {"id": "1", "message": message("")}},
    ],
)
def test_a_malformed_update_is_refused(raw):
    with pytest.raises(ValueError, match="not an update"):
        PARSER.parse(raw)


def test_an_update_comes_back_from_the_inbox_as_it_went_in():
    tap = Tap(**FROM_MUM, query_id="9", data="join:1", is_offered=False)
    assert PARSER.read_stored(tap.encode()) == tap


def member(status):
    return {"status": status, "user": {"id": 5, "is_bot": True, "first_name": "Durak"}}


@pytest.mark.parametrize(
    ("stored", "update"),
    [
        (
            {"message": message("?", message_thread_id=3)},
            Said(**FROM_MUM, message_id=1, topic_id=3, command=None),
        ),
        (
            {
                "my_chat_member": {
                    "chat": GROUP,
                    "from": MUM,
                    "old_chat_member": member("limited"),
                    "new_chat_member": member("member"),
                }
            },
            BotStandingChanged(**FROM_MUM, before="limited", now="member"),
        ),
    ],
)
def test_an_update_that_schema_0001_stored_keeps_its_meaning(stored, update):
    assert PARSER.read_stored(json.dumps({"update_id": 1, **stored})) == update
