"""People's names and group titles, made fit to show."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from durak_bot.language.words import Words
from durak_bot.table.refusals import Detail, Refusal
from durak_bot.table.view import TableView

NAME_LENGTH = 14
TITLE_LENGTH = 28
NAMES_LISTED = 3
COMPUTER_MARK = "🤖"
GLUE = "\u00a0"  # a space at which no line breaks, so that a mark stays with its name
_JOINER = "\u200d"
# Blanks that Unicode classes as letters or symbols, and the marks that the screens give a meaning.
_DROPPED = frozenset(
    "\u115f\u1160\u3164\uffa0\u2800\ufffc\ufffe\uffff⚔🛡👉💤🛑🔵🟪⏱🏳" + COMPUTER_MARK
)
_UNSEEN = re.compile("[\u034f\u180b-\u180f\u200d\ufe00-\ufe0f\U000e0100-\U000e01ef]")
# Telegram would turn these into a command, a mention, a tag or a link.
_LINKABLE = re.compile(r"(?<![\w<])/(?=\w)|(?<!\w)[@#$](?=\w)|(?<=\w)\.(?=\w\w)|:(?=//)")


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


@lru_cache(maxsize=4096)
def inert(text: str) -> str:
    """Tidy text that neither becomes a link nor turns the line around it right to left."""
    text = _LINKABLE.sub(lambda match: match[0] + "\u2060", text)
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        return f"\u200e\u2068{text}\u2069\u200e"
    return text


def person_name(words: Words, name: str) -> str:
    return inert(tidy(name) or words.plain("someone"))


def title(table: TableView) -> str:
    return group_name(table.title)


def heading(words: Words, table: TableView) -> str:
    """What tells a table from a person's others."""
    parts = [slow_mark(words, table), title(table)]
    if round_ := table.tournament:
        parts.append(words.plain("round-of", number=round_.round, count=round_.rounds))
    return " · ".join(filter(None, parts))


def slow_mark(words: Words, table: TableView) -> str:
    """It has a number, since two slow games may have all else in common."""
    if not table.limits.pace.is_long:
        return ""
    return words.plain(
        "slow-table", turn=words.duration(table.limits.turn), number=str(table.id % 1000)
    )


def company(words: Words, table: TableView) -> str:
    """The viewer's opponents, or everybody."""
    seats = zip(seat_names(words, table), table.seats, strict=True)
    others = [name for name, seat in seats if seat.key != table.own_key]
    return ", ".join(others[:NAMES_LISTED]) + ("…" if len(others) > NAMES_LISTED else "")


def description(words: Words, table: TableView) -> str:
    """For a list or a question, with the trump card that the table's hand shows."""
    trump = words.card(table.game.trump_card) if table.game else ""
    named = ": ".join(filter(None, (heading(words, table), company(words, table))))
    return " · ".join(filter(None, (named or words.plain("you"), trump)))


def with_levels(words: Words, table: TableView, names: Sequence[str]) -> tuple[str, ...]:
    """A computer's seat shows its level."""
    if not any(seat.level for seat in table.seats):
        return tuple(names)
    levels = (seat.level for seat in table.seats)
    return tuple(
        f"{name}{GLUE}({words.plain(f'level-{level}')})" if level else name
        for name, level in zip(names, levels, strict=True)
    )


def group_name(title: str, length: int = TITLE_LENGTH) -> str:
    return inert(tidy(title, length))


def refusal_details(refusal: Refusal) -> dict[str, Detail]:
    """What a refusal's text is given, with people's names made fit to show."""
    details = dict(refusal.details)
    for key in details.keys() & {"host", "name"}:
        details[key] = inert(tidy(str(details[key]))) or "…"
    return details


def told_apart(words: Words, names: Sequence[str]) -> list[str]:
    """Tidy names, numbered where two would read the same.

    The number is in brackets, since a count of cards often follows a name.
    """
    tidied = [tidy(name) or words.plain("someone") for name in names]
    taken = Counter(_look(name) for name in (*tidied, words.plain("you")))
    numbers: defaultdict[str, Iterator[int]] = defaultdict(lambda: count(1))
    result = []
    for name in tidied:
        if taken[_look(name)] > 1:
            numbered = (f"{name} ({number})" for number in numbers[_look(name)])
            name = next(free for free in numbered if _look(free) not in taken)
            taken[_look(name)] = 1
        result.append(name)
    return result


def bare_seat_names(words: Words, table: TableView) -> tuple[str, ...]:
    """A name for each seat, as a picture shows it."""
    return _bare_seat_names(words, tuple((seat.key, seat.name, seat.level) for seat in table.seats))


def seat_names(words: Words, table: TableView) -> list[str]:
    """A name for each seat, as text shows it."""
    return [
        COMPUTER_MARK + GLUE + inert(name) if seat.level else inert(name)
        for seat, name in zip(table.seats, bare_seat_names(words, table), strict=True)
    ]


@lru_cache(maxsize=4096)
def _bare_seat_names(
    words: Words, seats: tuple[tuple[int, str, str | None], ...]
) -> tuple[str, ...]:
    """Numbers follow the order of sitting down, so that they stay put when seats are swapped."""
    computers = words.computer_names
    by_key = {
        key: computers[key % len(computers)] if level else name
        for key, name, level in sorted(seats)
    }
    names = dict(zip(by_key, told_apart(words, list(by_key.values())), strict=True))
    return tuple(names[key] for key, _, _ in seats)


def _look(name: str) -> str:
    return _UNSEEN.sub("", unicodedata.normalize("NFKC", name)).strip().casefold()
