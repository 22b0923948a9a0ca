"""The words that may follow /durak. Each catalogue lists its own, and all of them work anywhere."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from durak_bot.language.words import Words, catalogues
from durak_bot.rules import RULE_CHOICES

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


class UnknownWord(ValueError):
    def __init__(self, word: str) -> None:
        super().__init__(word)
        self.word = word


class Contradiction(ValueError):
    def __init__(self, first: str, second: str) -> None:
        super().__init__(first, second)
        self.first, self.second = first, second


def parse_shortcuts(text: str) -> dict[str, Any]:
    """The settings that the words name. Naming any rule makes all the others classic."""
    changes: dict[str, Any] = {}
    set_by: dict[str, str] = {}
    meanings = []
    for word, meaning in _read(text):
        meanings.append(meaning)
        for name, value in meaning.items():
            if changes.setdefault(name, value) != value:
                raise Contradiction(set_by[name], word)
            set_by[name] = word
    if all("pace" in meaning for meaning in meanings):
        return changes
    return {name: values[0] for name, values in RULE_CHOICES.items()} | changes


def known_words(words: Words) -> str:
    first = (words.plain(f"word-{name}").split(",")[0] for name in MEANINGS)
    return ", ".join([*_DECKS, *first])


def _read(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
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
            raise UnknownWord(words[0])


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
