"""Cloth, smooth shapes and text, and putting them on the picture.

Most of what is cached is a mask: one byte a pixel, painted in any colour.
"""

from functools import cache, lru_cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, ImageOps

from .palette import FELT_DARK, FELT_LIGHT, Colour

WIDTH = 720
TABLE_HEIGHT = 600
MIDDLE_X, MIDDLE_Y = WIDTH // 2, TABLE_HEIGHT // 2

# Pillow's shapes have hard edges, so they are drawn this many times too big and reduced.
OVERSAMPLE = 3

Point = tuple[int, int]

_FONT_FILE = Path(__file__).parent / "fonts" / "DejaVuSansCondensed-Bold.ttf"
_NEVER_A_CHARACTER = "\uffff"


@cache
def cloth(height: int) -> Image.Image:
    """Shared between pictures: copy it before drawing."""
    glow = Image.radial_gradient("L").resize((WIDTH, height), Image.Resampling.BILINEAR)
    return ImageOps.colorize(glow, FELT_LIGHT, FELT_DARK)


def spread(index: int, count: int, pitch: int) -> int:
    """How far from the middle of a row of `count` things this one stands."""
    return (2 * index - count + 1) * pitch // 2


def corner(sprite: Image.Image, centre: Point) -> Point:
    return centre[0] - sprite.width // 2, centre[1] - sprite.height // 2


def paint(canvas: Image.Image, mask: Image.Image, centre: Point, colour: Colour) -> None:
    canvas.paste(colour, corner(mask, centre), mask)


def place(canvas: Image.Image, sprite: Image.Image, centre: Point) -> None:
    canvas.paste(sprite, corner(sprite, centre), sprite)


def panel(canvas: Image.Image, centre: Point, size: Point, radius: int, colour: Colour) -> None:
    """A rounded rectangle. Only its corners are blended, as a plain fill is far cheaper."""
    left, top = centre[0] - size[0] // 2, centre[1] - size[1] // 2
    right, bottom = left + size[0], top + size[1]
    disc = _disc(radius)
    for x in (left, right - disc.width):
        for y in (top, bottom - disc.height):
            canvas.paste(colour, (x, y), disc)
    canvas.paste(colour, (left + radius, top, right - radius, bottom))
    canvas.paste(colour, (left, top + radius, right, bottom - radius))


@lru_cache(maxsize=16)
def _disc(radius: int) -> Image.Image:
    side = 2 * radius * OVERSAMPLE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), fill=255)
    return mask.reduce(OVERSAMPLE)


def turned(sprite: Image.Image, degrees: int) -> Image.Image:
    return sprite.rotate(degrees, Image.Resampling.BICUBIC, expand=True) if degrees else sprite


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
