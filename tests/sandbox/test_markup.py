import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from durak_bot.sandbox.errors import ApiError
from durak_bot.sandbox.markup import Entity, parse


def test_entities_nest_and_count_utf16_units():
    text, entities = parse('🛡 <b>a<I>😀</I></b> <a href="https://a.b/?x=1&amp;y">c</a>', "HTML")
    assert text == "🛡 a😀 c"
    assert entities == (
        Entity("bold", 3, 3),
        Entity("italic", 4, 2),
        Entity("text_link", 7, 1, "https://a.b/?x=1&y"),
    )


def test_outer_blanks_go_and_entities_move_with_the_text():
    assert parse("\n<b> a </b><i> </i>", "HTML") == ("a", (Entity("bold", 0, 1),))


def test_without_a_parse_mode_markup_is_text():
    assert parse("<b>&") == ("<b>&", ())


def test_commands_are_marked_but_paths_are_not():
    assert parse("😀 /join@some_bot a/b /c/d")[1] == (Entity("bot_command", 3, 14),)


@pytest.mark.parametrize(
    "source",
    ["a < b", "a > b", "a & b", "&nbsp;", "&#xD800;", "<br>", "<b>a", "a</b>", "<b><i>a</b></i>"],
)
def test_malformed_html_is_refused(source):
    with pytest.raises(ApiError, match="Bad Request: can't parse entities: "):
        parse(source, "HTML")


@settings(deadline=None, derandomize=True, database=None)
@given(st.text("<>&\"'#;/ amp😀я"))
def test_escaped_text_comes_back_unchanged(text):
    assert parse(f"<b>{html.escape(text)}</b>", "HTML")[0] == text.strip()


@pytest.mark.parametrize("time_format", ["", "r", "t", "wd", "wDT"])
async def test_a_time_keeps_its_text_and_comes_back_as_an_entity(tg, api, mum, time_format):
    text = f' By <tg-time unix="1800000000" format="{time_format}">noon</tg-time>'
    message = await api.send(mum.chat, text, parse_mode="HTML")

    assert (message.text, message.times) == ("By noon", [(1_800_000_000, time_format)])
    assert tg.calls[-1].result["entities"] == [
        {
            "type": "date_time",
            "offset": 3,
            "length": 4,
            "unix_time": 1_800_000_000,
            "date_time_format": time_format,
        }
    ]


@pytest.mark.parametrize(
    "attributes",
    [
        'format="t"',
        'unix="1800000000.5"',
        'unix="1800000000000"',
        'unix="-1"',
        'unix="1800000000" format="rt"',
        'unix="1800000000" format="td"',
        'unix="1800000000" format="HH:mm"',
    ],
)
def test_a_time_needs_whole_seconds_and_a_known_format(attributes):
    with pytest.raises(ApiError, match="can't parse entities"):
        parse(f"<tg-time {attributes}>noon</tg-time>", "HTML")
