"""Messages to read: the greeting and help."""

from collections.abc import Sequence

from durak_bot.language.words import Words

from .. import buttons
from ..content import Content, button, keyboard, link, paragraphs
from . import calls, lessons, strangers, tournament

ADDED_LINK = "play"


def new_table_offer(words: Words, text: str) -> Content:
    new_table = button(words.plain("new-table"), buttons.NewTable(), style="primary")
    return Content(text, keyboard([new_table]))


def greeting(words: Words, text: str, bot: str) -> Content:
    offer = new_table_offer(words, text)
    first_row = [*offer.keyboard[0], lessons.opener(words, bot)]
    return Content(text, keyboard(first_row, [tournament.opener(words), calls.opener(words)]))


def started(words: Words, text: str) -> Content:
    """For somebody who came from a group only to let the bot write to them."""
    return Content(text, keyboard([lessons.opener(words, None)]))


def with_way_on(words: Words, page: Content, at: str) -> Content:
    """As a command, since buttons here would pass for those of a hand above."""
    text = paragraphs(page.text, words.html("way-on", at=at))
    return Content(text, (), page.scene, text)


def help_page(words: Words, bot: str, in_private: bool, menu: Sequence[tuple[str, str]]) -> Content:
    suffix = "" if in_private else f"@{bot}"
    commands = [f"/{name}{suffix} · {text}" for name, text in menu]
    shortcuts = words.html("help-words", at=suffix)
    if not in_private:
        return greeting(
            words, paragraphs(words.html("help-group", bot=bot), commands, shortcuts), bot
        )
    return welcome(words, bot, paragraphs(commands, shortcuts))


def welcome(words: Words, bot: str, more: str = "") -> Content:
    """Without `more`, it fits a small phone."""
    text = paragraphs(words.html("help-private"), more or words.html("welcome-more"))
    return ways_to_play(words, text, bot)


def ways_to_play(words: Words, text: str, bot: str) -> Content:
    rows = keyboard(
        [link(words.plain("add-to-group"), f"https://t.me/{bot}?startgroup={ADDED_LINK}")],
        [button(words.plain("play-friend"), buttons.PlayFriend()), strangers.opener(words)],
        [button(words.plain("play-computer"), buttons.NewTable())],
        [lessons.opener(words, None)],
    )
    return Content(text, rows)
