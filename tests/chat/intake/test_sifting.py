import json

import pytest

from durak_bot.chat.intake.sifting import Sieve

SIEVE = Sieve(bot_id=5, bot_name="DurakBot", commands={"durak"})
MUM = {"id": 7, "is_bot": False, "first_name": "Mum", "last_name": "Secret"}
GROUP, PRIVATE = {"id": -1, "type": "group", "title": "Family"}, {"id": 7, "type": "private"}


def message(text, chat=GROUP, **fields):
    return {"message_id": 1, "date": 99, "chat": chat, "from": MUM, "text": text, **fields}


def sift(**update):
    return SIEVE.sift({"update_id": 1, **update})


@pytest.mark.parametrize("text", ["/durak", "/DURAK@durakbot", "/durak transfer"])
def test_a_command_is_kept(text):
    assert sift(message=message(text)).update["message"]["text"] == text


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
    assert sift(**update) is None


def test_neither_private_chatter_nor_a_tapped_hand_is_kept():
    keys = [[{"text": "Secret", "callback_data": data} for data in ("tapped", "Secret")]]
    hand = message("Secret", PRIVATE, reply_markup={"inline_keyboard": keys})

    chatter = sift(message=message("Secret", PRIVATE))
    tap = sift(callback_query={"id": "1", "from": MUM, "data": "tapped", "message": hand})

    assert (chatter.chat_id, tap.chat_id) == (7, 7)
    assert "Secret" not in json.dumps([chatter.update, tap.update])


def test_text_that_no_database_stores_is_mended():
    sifted = sift(message=message("/durak \0a\ud800"))

    assert sifted.update["message"]["text"] == "/durak a?"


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
    ],
)
def test_a_malformed_update_is_refused(raw):
    with pytest.raises(ValueError, match="not an update"):
        SIEVE.sift(raw)
