"""Text as masks, in the one bundled font."""

from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

_FONT_FILE = Path(__file__).parent / "fonts" / "DejaVuSansCondensed-Bold.ttf"
_NEVER_A_CHARACTER = "\uffff"


@lru_cache(maxsize=16)
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_FONT_FILE, size)


def render(text: str, size: int, max_width: int) -> Image.Image:
    """One line, with its capitals centred on the mask's middle; narrowed if it is too wide."""
    left, _, right, _ = font(size).getbbox(text, anchor="ls")
    mask = Image.new("L", (max(1, int(right - left)), round(size * 1.25)))
    ImageDraw.Draw(mask).text((-left, size), text, 255, font(size), anchor="ls")
    if mask.width > max_width:
        return mask.resize((max_width, mask.height), Image.Resampling.LANCZOS)
    return mask


@lru_cache(maxsize=256)
def word(text: str, size: int, max_width: int = 120) -> Image.Image:
    """`render` for the labels, numbers and suits that every picture repeats."""
    return render(text, size, max_width)


@lru_cache(maxsize=2048)
def has_glyph(character: str) -> bool:
    return _shape(character) != _shape(_NEVER_A_CHARACTER)


def _shape(character: str) -> bytes:
    return render(character, 22, max_width=100).tobytes()
