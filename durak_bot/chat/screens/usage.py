"""The owner's chart."""

import math
import time
from collections.abc import Sequence

from durak_bot.language.words import Words, escape
from durak_bot.screens.names import TITLE_LENGTH, inert, tidy

from ..content import Content, paragraphs

_BAR_LENGTH = 8
_EIGHTHS = " ▏▎▍▌▋▊▉"
_DAY_SECONDS = 86_400


def chart(
    words: Words,
    days: Sequence[tuple[int, int, int, int]],
    regulars: Sequence[tuple[int, str, int]],
) -> Content:
    """A day is its number, people, groups and games. A regular is an id, a name and games."""
    most = max(1, *(games for *_, games in days))
    rows = [
        f"{time.strftime('%m-%d', time.gmtime(day * _DAY_SECONDS))} "
        f"{people:4} {groups:4} {games:5} {_bar(games / most)}".rstrip()
        for day, people, groups, games in days
    ]
    lines = [
        f"<code>{chat_id}</code> {escape(inert(tidy(name, TITLE_LENGTH)))}: {games}"
        for chat_id, name, games in regulars
    ]
    table = "\n".join(rows)
    busiest = [words.html("usage-busiest"), *lines] if lines else []
    return Content(paragraphs([words.html("usage-heading"), f"<pre>{table}</pre>"], busiest))


def _bar(share: float) -> str:
    whole, part = divmod(math.ceil(share * _BAR_LENGTH * len(_EIGHTHS)), len(_EIGHTHS))
    return "█" * whole + _EIGHTHS[part]
