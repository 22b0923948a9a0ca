"""A request's fields as text, which is how buttons and pages carry them."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, get_args

from durak_bot.rules import Card, Move, parse_card, parse_move

# The form of each type of field, and how it is read. A Literal is one of its words.
_FORMS: dict[object, tuple[str, Callable[[str], Any]]] = {
    int: ("[0-9]{1,15}", int),
    bool: ("[01]", "1".__eq__),
    str: ("[a-z0-9_-]+", str),
    Card: ("[A-Za-z0-9 ]+", parse_card),
    Move: ("[A-Za-z0-9 ]+", parse_move),
}


def text_of(value: object) -> str:
    return str(int(value) if isinstance(value, bool) else value)


def values_of(types: Iterable[object], texts: Iterable[str]) -> list[Any]:
    """Raises ValueError for anything but one good text for each type: a client can send any."""
    return [_value_of(field_type, text) for field_type, text in zip(types, texts, strict=True)]


@lru_cache(maxsize=4096)  # the same few hundred moves and small numbers come again and again
def _value_of(field_type: object, text: str) -> Any:
    form, read = _FORMS.get(field_type) or ("|".join(get_args(field_type)), str)
    if not re.fullmatch(form, text):
        raise ValueError("a field is not of its form")
    return read(text)
