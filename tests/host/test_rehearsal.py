"""`durak-bot check --chat`."""

import inspect
import sys

import pytest

from durak_bot.chat import features
from durak_bot.chat.content import Content
from durak_bot.chat.samples import samples
from durak_bot.language.words import words_for
from durak_bot.sandbox import Fault
from tests.sandbox.spec import Spec

EVERY_CALL = {
    *("sendMessage", "sendPhoto", "sendDocument", "editMessageText", "editMessageMedia"),
    *("deleteMessage", "setMyCommands", "setMyDescription", "setMyShortDescription"),
}


@pytest.fixture
def check(command, tg):
    async def run(chat):
        settings = {"bot_token": tg.token, "bot_api_url": tg.url, "limit_chat_per_second": 0}
        outcome = await command("check", "--chat", chat.id, **settings)
        lines = [line for line in outcome.out.splitlines() if " Chat: " in line]
        assert not any(word in "".join(lines) for word in (tg.token, str(chat.id), "Mum"))
        return outcome.code, lines

    return run


@pytest.fixture
def group(tg):
    group = tg.add_group("Family", [tg.add_user("Mum")])
    group.add_bot()
    return group


async def test_it_makes_each_kind_of_call_and_leaves_the_chat_as_it_was(check, tg, group):
    mum = tg.add_user("Mum", started=True)
    for chat in (mum.chat, group):
        code, (versions, *lines) = await check(chat)
        assert code == 0 and "durak-bot 1." in versions
        assert {line.split()[2].rstrip(",") for line in lines} >= EVERY_CALL
        assert chat.bot_messages == []
        assert any("<tg-time" in v.html for message in chat.history for v in message.versions)
    assert "durak" in tg.profile.menu(mum, mum.chat)
    assert Spec.load().problems(tg) == []


async def test_each_refusal_is_quoted_and_the_rest_goes_on(check, tg, group):
    refusal = Fault.error(400, 'Bad Request: can\'t parse entities: Unsupported tag "tg-time"')
    tg.faults.add(refusal, method="sendMessage", when=lambda call: "tg-time" in call["text"])
    tg.faults.add(Fault.flood(1), method="sendPhoto")

    code, lines = await check(group)

    (refused,) = [line for line in lines if line.startswith("REFUSED")]
    assert "sendMessage, hand with a deadline" in refused and '"tg-time"' in refused
    assert code == 1 and "bug report" in lines[-1] and group.bot_messages == []


async def test_a_chat_that_has_not_started_the_bot_is_told_how(check, tg):
    code, lines = await check(tg.add_user("Mum").chat)
    assert (code, len(lines)) == (1, 3) and "Press Start" in lines[-1]


def test_every_screen_of_every_feature_is_rehearsed():
    features.declare_all()
    modules = [m for name, m in sys.modules.items() if name.startswith(f"{features.__name__}.")]
    screens = {
        function.__code__
        for module in modules
        for name, function in inspect.getmembers(module, inspect.isfunction)
        if function.__annotations__.get("return") is Content and not name.startswith("_")
    }
    called = set()

    sys.setprofile(lambda frame, *_: called.add(frame.f_code))
    try:
        samples(words_for(None), "bot", 1, None)
    finally:
        sys.setprofile(None)

    assert len(screens) > 40 and screens - called == set()


async def test_check_tells_of_the_switch_for_challenges(command, tg):
    for tg.inline_mode, told in ((False, "/setinline"), (True, "in any chat")):
        outcome = await command("check", bot_token=tg.token, bot_api_url=tg.url)
        assert outcome.code == 0 and told in outcome.out
