"""People's names, cut down to what the font can draw and a seat's plate can hold."""

import re
import unicodedata
from functools import lru_cache

from PIL import Image, features

from .drawing import font, has_glyph, render

SIZE = 26
_MAX_CHARACTERS = 40
# A name may be narrowed by this much before it loses letters.
_SQUEEZE = 1.2
# What tells namesakes apart in the caption, and so must not be cut off.
_NUMBERED = re.compile(r"(.+)( \(\d\))")


@lru_cache(maxsize=512)
def fit_names(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    """A different, drawable name for each seat. Seat numbers stand in and break ties."""
    drawable = [_drawable(name) for name in names]
    numbers = [f"#{seat}" for seat in range(1, len(names) + 1)]
    plain = [
        _shorten_keeping_number(name, width) or numbers[seat] for seat, name in enumerate(drawable)
    ]

    def numbered(seat: int) -> str:
        return _shorten(drawable[seat], width, f" {numbers[seat]}").strip()

    fitted = [numbered(seat) if plain.count(name) > 1 else name for seat, name in enumerate(plain)]
    if len(set(fitted)) < len(fitted):  # someone is really called "Ann #2"
        return tuple(map(numbered, range(len(names))))
    return tuple(fitted)


@lru_cache(maxsize=800)
def name_mask(fitted_name: str, width: int) -> Image.Image:
    return render(fitted_name, SIZE, width)


def _drawable(name: str) -> str:
    # NFKC turns decorative alphabets into plain letters, and joins accents to theirs.
    letters = unicodedata.normalize("NFKC", name)[:_MAX_CHARACTERS]
    kept = "".join(letter for letter in letters if letter.isspace() or _can_draw(letter))
    return " ".join(kept.split()) if any(map(str.isalnum, kept)) else ""


def _can_draw(character: str) -> bool:
    if unicodedata.category(character)[0] in "CM":  # controls, and marks that can be piled up
        return False
    if unicodedata.bidirectional(character) in ("R", "AL") and not features.check("raqm"):
        return False  # it would come out backwards
    return has_glyph(character)


def _shorten_keeping_number(name: str, width: int) -> str:
    match = _NUMBERED.fullmatch(name)
    return _shorten(match[1], width, match[2]) if match else _shorten(name, width)


def _shorten(name: str, width: int, suffix: str = "") -> str:
    text = name
    while name and font(SIZE).getlength(text + suffix) > width * _SQUEEZE:
        name = name[:-1].rstrip()
        text = name + "…"
    return text + suffix
