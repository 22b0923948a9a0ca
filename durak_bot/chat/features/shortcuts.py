"""The words that may follow /durak and /tournament. Those of every catalogue work anywhere."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from durak_bot.language.words import Words, catalogues
from durak_bot.rules import RULE_CHOICES
from durak_bot.screens.names import inert, tidy
from durak_bot.table.refusals import Refusal

from ..causes import ChatCause

MEANINGS: dict[str, dict[str, Any]] = {
    "classic": {},
    "transfer": {"transfer": True},
    "show": {"transfer": True, "show_trump": True},
    "simple": {"throwers": "nobody"},
    "teams": {"teams": True},
    "anyone": {"throw_in": "anyone"},
    "neighbours": {"throwers": "neighbours"},
    "five": {"first_bout_five": True},
    "noredeal": {"redeal": False},
    "foolsafe": {"fool_defends": False},
    "nodraws": {"draws": False},
    "fast": {"pace": "fast"},
    "normal": {"pace": "normal"},
    "slow": {"pace": "slow"},
    "8h": {"pace": "8h"},
    "24h": {"pace": "24h"},
}


_MOST_WORDS = 3
_DECKS = {str(size): {"deck_size": size} for size in sorted(RULE_CHOICES["deck_size"], key=int)}


def parse_shortcuts(text: str, unknown: Callable[[str], Refusal]) -> dict[str, Any]:
    """The settings that the words name. Naming any rule makes all the others classic."""
    changes: dict[str, Any] = {}
    set_by: dict[str, str] = {}
    meanings = []
    for word, meaning in _read(text, unknown):
        meanings.append(meaning)
        for name, value in meaning.items():
            if changes.setdefault(name, value) != value:
                raise Refusal(ChatCause.CONTRADICTION, first=set_by[name], second=word)
            set_by[name] = word
    if all("pace" in meaning for meaning in meanings):
        return changes
    return {name: values[0] for name, values in RULE_CHOICES.items()} | changes


def known_words(words: Words) -> str:
    first = (words.plain(f"word-{name}").split(",")[0] for name in MEANINGS)
    return ", ".join([*_DECKS, *first])


def _read(text: str, unknown: Callable[[str], Refusal]) -> Iterator[tuple[str, dict[str, Any]]]:
    """A name may be written as one word or several, with hyphens or without."""
    words = text.replace(",", " ").split()
    while words:
        for length in range(min(_MOST_WORDS, len(words)), 0, -1):
            phrase = " ".join(words[:length])
            if (meaning := _vocabulary().get(_joined(phrase))) is not None:
                yield phrase, meaning
                del words[:length]
                break
        else:
            raise unknown(inert(tidy(words[0], 30)))


def _joined(phrase: str) -> str:
    return re.sub(r"[\W_ʼ]", "", phrase.casefold()).replace("ё", "е")


@cache
def _vocabulary() -> dict[str, dict[str, Any]]:
    return _DECKS | {
        _joined(word): meaning
        for words in catalogues().values()
        for name, meaning in MEANINGS.items()
        for word in words.plain(f"word-{name}").split(",")
    }
