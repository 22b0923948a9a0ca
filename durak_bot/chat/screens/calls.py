"""Asking to be called, and the call itself."""

from collections.abc import Sequence
from typing import Literal

from durak_bot.language.words import Words, catalogues, yes_no
from durak_bot.screens.names import group_name, person_name

from .. import buttons
from ..content import Button, Content, button, keyboard, link, paragraphs, start_url

CALL_LINK = "call"
WHENS: tuple[Literal["next", "always", "never"], ...] = ("next", "always", "never")


def opener(words: Words) -> Button:
    return button(words.plain("call-me"), buttons.CallMe("on"))


def read_when(text: str) -> Literal["on", "next", "always", "never"] | None:
    """The word after /callme, in any language."""
    for words in catalogues().values():
        for when in WHENS:
            if text.casefold().strip(" .!") in words.plain(f"call-word-{when}").split(", "):
                return when
    return None if text else "on"


def choices(words: Words, line: str, bot: str, must_start: bool = False) -> Content:
    """In a group. The buttons act for whoever taps them."""
    keys = [button(words.plain("call-when", when=when), buttons.CallMe(when)) for when in WHENS]
    start = [link(words.plain("open-bot"), start_url(bot, CALL_LINK))] if must_start else []
    return Content(
        paragraphs(line, words.html("call-choices")), keyboard(keys[:2], keys[2:], start)
    )


def subscriptions(words: Words, groups: Sequence[tuple[int, str]]) -> Content:
    rows = [
        [button(f"🔕 {group_name(title)}", buttons.StrikeOffGroup(-group_id))]
        for group_id, title in groups
    ]
    close = button(words.plain("close"), buttons.Dismiss())
    text = words.html("call-list" if groups else "call-list-empty")
    return Content(text, keyboard(*rows, [close]))


def call(
    words: Words,
    group: tuple[int, str],
    host: str,
    about: str,
    answer: buttons.AnswerCall | buttons.Enter,
    is_every_time: bool,
) -> Content:
    group_id, title = group
    is_table = isinstance(answer, buttons.AnswerCall)
    heading = words.html(
        "call", name=person_name(words, host), group=group_name(title), table=yes_no(is_table)
    )
    join = button(words.plain("join" if is_table else "tournament-join"), answer, style="success")
    if is_every_time:
        later = button(words.plain("call-stop"), buttons.CallMeFrom(-group_id, "never"))
    else:
        later = button(words.plain("call-again"), buttons.CallMeFrom(-group_id, "next"))
    return Content(paragraphs([heading, about]), keyboard([join], [later]))
