"""Telegram's errors, as they arrive through the library and the bot's transport."""

import logging

import pytest
from telegram.error import NetworkError, RetryAfter, TelegramError

from durak_bot.chat.api import Api
from durak_bot.chat.connecting import Account, connected
from durak_bot.chat.failures import Failure, classify, pause_after
from durak_bot.chat.tuning import Tuning
from durak_bot.sandbox import Fault, Sandbox


def bad_request(description, **parameters):
    return Fault.error(400, f"Bad Request: {description}", **parameters)


def forbidden(description):
    return Fault.error(403, f"Forbidden: {description}")


FAULTS = {
    Failure.FLOOD: [Fault.flood(7)],
    Failure.PASSING: [
        Fault.restart(),
        Fault.bad_gateway(),
        Fault.drop(),
        *(Fault.not_json(status) for status in (200, 400, 401, 403, 404, 502)),
    ],
    Failure.CHAT_GONE: [
        bad_request("chat not found"),
        forbidden("bot can't initiate conversation with a user"),
        forbidden("bot was blocked by the user"),
        forbidden("user is deactivated"),
        forbidden("bot was kicked from the supergroup chat"),
        forbidden("bot is not a member of the group chat"),
        forbidden("the group chat was deleted"),
    ],
    Failure.MUTED: [
        bad_request("not enough rights to send text messages to the chat"),
        bad_request("have no write access to the chat"),
        bad_request("TOPIC_CLOSED"),
    ],
    Failure.NO_PHOTOS: [bad_request("not enough rights to send photos to the chat")],
    Failure.UPGRADED: [
        bad_request("group chat was upgraded to a supergroup chat", migrate_to_chat_id=-100)
    ],
    Failure.TOPIC_GONE: [bad_request("message thread not found")],
    Failure.UNCHANGED: [bad_request("message is not modified: it is the same")],
    Failure.TOO_OLD: [bad_request("message can't be deleted")],
    Failure.MESSAGE_GONE: [
        bad_request("message to edit not found"),
        bad_request("message to delete not found"),
        bad_request("message can't be edited"),
        bad_request("there is no text in the message to edit"),
        bad_request("there is no caption in the message to edit"),
    ],
    Failure.REJECTED: [
        bad_request("query is too old and response timeout expired or query ID is invalid"),
        bad_request("message is too long"),
        bad_request("message caption is too long"),
        bad_request("can't parse entities: Unclosed start tag"),
        bad_request("BUTTON_DATA_INVALID"),
        bad_request("something that nobody has seen yet"),
    ],
}


@pytest.mark.parametrize("meaning", Failure, ids=lambda meaning: meaning.name)
async def test_each_error_has_its_meaning_and_none_quotes_the_token(meaning, caplog):
    caplog.set_level(logging.INFO)
    async with Sandbox() as tg, connected(Account(tg.token, tg.url)) as bot:
        errors = []
        for fault in FAULTS[meaning]:
            tg.faults.add(fault)
            with pytest.raises(TelegramError) as caught:
                await Api(bot, Tuning()).delete(1, 1)
            errors.append(caught.value)

    assert [classify(error) for error in errors] == [meaning] * len(errors)
    assert tg.token not in repr(errors) + caplog.text


def test_pauses_double_up_to_the_longest():
    pauses = [pause_after(NetworkError(""), failures, longest=8) for failures in (1, 2, 3, 10**6)]

    assert pauses == pytest.approx([0.2, 0.4, 0.8, 8], rel=0.25)


@pytest.mark.filterwarnings("ignore:.*retry_after")
def test_a_flood_pause_is_as_long_as_telegram_asks():
    assert pause_after(RetryAfter(90), failures=1, longest=8) == 90
