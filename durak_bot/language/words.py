"""The catalogues: every text, in every language. Each file in `locales/` is one language."""

import html
from collections.abc import Iterable
from copy import copy
from functools import cache, cached_property, lru_cache
from importlib import resources
from xml.etree import ElementTree

from fluent.runtime import FluentBundle, FluentResource

from durak_bot.rules import Card, Suit, full_deck
from durak_bot.rules.cards import JACK

DEFAULT_LANGUAGE = "en"


class Markup(str):
    """Text that is HTML already, and so is not escaped."""


Detail = str | int | float | Card | Suit | tuple[int, ...]  # the tuple is of ranks
# After a suit, this asks for its emoji, which is in colour.
_AS_EMOJI = "\ufe0f"


class Words:
    def __init__(self, language: str, source: str) -> None:
        self.language = language
        self._bundle = FluentBundle([language], use_isolating=False)
        self._bundle.add_resource(FluentResource(source))
        # By type too, since text and markup that read the same are equal.
        self.plain = lru_cache(maxsize=4096, typed=True)(self._plain)
        self.html = lru_cache(maxsize=4096, typed=True)(self._html)
        self.court_letters = self.plain("court-letters")
        self.computer_names: tuple[str, ...] = (self.plain("computer"),)
        self._cards = {c: self.rank(c.rank) + self.suit(c.suit) for c in full_deck(52)}

    @cached_property
    def in_character(self) -> "Words":
        """The same, for the page, on which each computer has a name and a face of its own."""
        words = copy(self)
        words.computer_names = tuple(self.plain("computer-names").split(", "))
        return words

    def _plain(self, key: str, /, **details: Detail) -> str:
        """For buttons and toasts, which are not parsed."""
        pattern = self._bundle.get_message(key).value
        texts = {name: self._text(value) for name, value in details.items()}
        text, errors = self._bundle.format_pattern(pattern, texts) if pattern else ("", [])
        if errors or not text:
            raise LookupError(f"{self.language}.ftl cannot give {key}: {errors}")
        return str(text)

    def _html(self, key: str, /, **details: Detail) -> str:
        """For messages. Every detail is escaped, so people's text stays text."""
        escaped = {k: escape(v) if isinstance(v, str) else v for k, v in details.items()}
        return Markup(self._plain(key, **escaped))

    def rank(self, rank: int) -> str:
        return str(rank) if rank < JACK else self.court_letters[rank - JACK]

    def suit(self, suit: Suit) -> str:
        return suit.symbol + _AS_EMOJI

    def card(self, card: Card) -> str:
        return self._cards[card]

    def cards(self, cards: Iterable[Card]) -> str:
        return " ".join(map(self._cards.__getitem__, cards))

    def duration(self, seconds: float) -> str:
        if seconds > 90 * 60 and seconds % 3600 == 0:
            return self.plain("hours", count=round(seconds / 3600))
        if seconds > 90 and seconds % 60 == 0:
            return self.plain("minutes", count=round(seconds / 60))
        return self.plain("seconds", count=round(seconds, 1) if seconds % 1 else round(seconds))

    def _text(self, value: Detail) -> str | int | float:
        if isinstance(value, Card):
            return self.card(value)
        if isinstance(value, Suit):
            return self.suit(value)
        return ", ".join(map(self.rank, value)) if isinstance(value, tuple) else value


def escape(text: str) -> Markup:
    return text if isinstance(text, Markup) else Markup(html.escape(text, quote=False))


def plain_text(markup: str) -> str:
    """What a reader sees of a message's HTML."""
    if "<" not in markup and "&" not in markup:
        return markup
    return _without_tags(markup)


@lru_cache(maxsize=4096)
def _without_tags(markup: str) -> str:
    return "".join(ElementTree.fromstring(f"<p>{markup}</p>").itertext())


def yes_no(condition: object) -> str:
    """A truth value as a catalogue selects on it."""
    return "yes" if condition else "no"


@cache
def catalogues() -> dict[str, Words]:
    files = sorted(resources.files(__package__).joinpath("locales").iterdir(), key=lambda f: f.name)
    sources = {f.name.removesuffix(".ftl"): f for f in files if f.name.endswith(".ftl")}
    return {code: Words(code, file.read_text(encoding="utf-8")) for code, file in sources.items()}


def words_for(language: str | None) -> Words:
    """The catalogue for a tag such as `ru-RU`, or English."""
    code = (language or "").replace("_", "-").split("-")[0].lower()
    return catalogues().get(code) or catalogues()[DEFAULT_LANGUAGE]
