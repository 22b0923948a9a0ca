from urllib.parse import quote

import pytest

from durak_bot.sandbox.links import SharedLink, shared_link


def test_a_share_link_is_decoded_once():
    url, text = "https://t.me/a_bot?start=x-1", "Ты & я + 100%25 #1 🃏"
    share = f"https://t.me/share/url?url={quote(url, safe='')}&text={quote(text)}"
    assert shared_link(share) == SharedLink(url, text)


def test_a_share_link_needs_no_text():
    assert shared_link("t.me/share?url=t.me%2Fa_bot") == SharedLink("t.me/a_bot", "")


@pytest.mark.parametrize(
    "url",
    [
        "https://t.me/share/url?text=Hi",
        "https://t.me/share/url?url=%20",
        "https://t.me/share_bot?url=a",
        "https://other.invalid/share/url?url=a",
    ],
)
def test_other_links_share_nothing(url):
    assert shared_link(url) is None


async def test_an_address_that_a_person_writes_reaches_the_bot_as_an_entity(tg, mum):
    mum.say(mum.chat, "🃏 https://t.me/a?b=/c_-, /help")
    assert tg.updates[-1]["message"]["entities"] == [
        {"type": "url", "offset": 3, "length": 21},
        {"type": "bot_command", "offset": 26, "length": 5},
    ]
