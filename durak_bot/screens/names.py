"""People's names and group titles, made fit to show."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from durak_bot.tableview import TableView

from .words import Words

NAME_LENGTH = 14
TITLE_LENGTH = 28
COMPUTER_MARK = "🤖"
_JOINER = "\u200d"
# Blanks that Unicode classes as letters or symbols, and the marks that the screens give a meaning.
_DROPPED = frozenset("\u115f\u1160\u3164\uffa0\u2800\ufffc⚔🛡" + COMPUTER_MARK)
# Telegram would turn these into a command, a mention, a tag or a link.
_LINKABLE = re.compile(r"(?<![\w<])[/@#$](?=\w)|(?<=\w)\.(?=\w\w)|:(?=//)")


@lru_cache(maxsize=4096)
def tidy(text: str, length: int = NAME_LENGTH) -> str:
    """One short line with no control characters. Empty if nothing visible is left."""
    kept, marks = [], 0
    for char in " ".join(text.split()):
        category = unicodedata.category(char)
        marks = marks + 1 if category[0] == "M" else 0
        is_control = category in ("Cc", "Cf", "Cs", "Co") and char != _JOINER
        if not (is_control or char in _DROPPED or marks > 2):
            kept.append(char)
    text = " ".join("".join(kept).split())
    if all(unicodedata.category(char)[0] in "MZ" or char == _JOINER for char in text):
        return ""
    return text if len(text) <= length else text[: length - 1].rstrip(" " + _JOINER) + "…"


def inert(text: str) -> str:
    """Tidy text that neither becomes a link nor turns the line around it right to left."""
    text = _LINKABLE.sub(lambda match: match[0] + "\u2060", text)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        return f"\u200e\u2068{text}\u2069\u200e"
    return text


def person_name(words: Words, name: str) -> str:
    return inert(tidy(name) or words.plain("someone"))


def title(table: TableView) -> str:
    return inert(tidy(table.title, TITLE_LENGTH))


def told_apart(words: Words, names: Sequence[str]) -> list[str]:
    """Tidy names, numbered by their place where two would read the same."""
    tidied = [tidy(name) for name in names]
    taken = [_look(name) for name in (*tidied, words.plain("you"))]
    result = []
    for place, name in enumerate(tidied, 1):
        if not name or taken.count(_look(name)) > 1:
            name = f"{name or words.plain('someone')} {place}"
            while _look(name) in taken:
                name += "′"
            taken.append(_look(name))
        result.append(name)
    return result


def bare_seat_names(words: Words, table: TableView) -> tuple[str, ...]:
    """A name for each seat, as a picture shows it."""
    return _bare_seat_names(words, tuple((seat.name, seat.level) for seat in table.seats))


def seat_names(words: Words, table: TableView) -> list[str]:
    """A name for each seat, as text shows it."""
    return [
        COMPUTER_MARK + name if seat.level else name
        for seat, name in zip(table.seats, _inert_all(bare_seat_names(words, table)), strict=True)
    ]


@lru_cache(maxsize=1024)
def _bare_seat_names(words: Words, seats: tuple[tuple[str, str | None], ...]) -> tuple[str, ...]:
    computer = words.plain("computer")
    return tuple(told_apart(words, [computer if level else name for name, level in seats]))


@lru_cache(maxsize=1024)
def _inert_all(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(inert, names))


def _look(name: str) -> str:
    return unicodedata.normalize("NFKC", name).replace(_JOINER, "").casefold()
