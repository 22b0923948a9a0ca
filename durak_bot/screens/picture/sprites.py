"""Smooth shapes, and putting them on the picture.

Most of what is cached is a mask: one byte a pixel, painted in any colour.
"""

from functools import lru_cache

from PIL import Image, ImageDraw

from .palette import Colour

# Pillow's shapes have hard edges, so they are drawn this many times too big and reduced.
OVERSAMPLE = 3

Point = tuple[int, int]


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
