"""The faces of the cards, which the page and the chat's pictures share.

A card is 100 by 138. Its index stands at the top left, and its pips or its figure in a panel.
"""

import re
from collections.abc import Iterator
from functools import cache
from math import comb
from pathlib import Path
from xml.etree import ElementTree

from PIL import Image, ImageDraw

from .drawing import OVERSAMPLE, Point
from .palette import Colour

SVG = Path(__file__).with_name("cards.svg").read_text("utf-8")
PANEL = 45, 7, 50, 124  # left, top, width, height
_LEFT, _MIDDLE, _RIGHT = 58, 70, 82
_CURVE_STEPS = 10


def _pips(rows: tuple[int, ...], middle: tuple[int, ...], size: int) -> list[tuple[int, int, int]]:
    beside = [(x, y, size) for y in rows for x in (_LEFT, _RIGHT)]
    return beside + [(_MIDDLE, y, size) for y in middle]


# By rank: the middle and the size of each pip. Those in the lower half are upside down.
PIPS = {
    2: _pips((), (30, 108), 30),
    3: _pips((), (27, 69, 111), 30),
    4: _pips((26, 112), (), 22),
    5: _pips((26, 112), (69,), 22),
    6: _pips((24, 69, 114), (), 22),
    7: _pips((23, 69, 115), (46,), 21),
    8: _pips((23, 69, 115), (46, 92), 21),
    9: _pips((20, 51, 87, 118), (69,), 19),
    10: _pips((19, 54, 84, 119), (36, 102), 19),
    14: _pips((), (69,), 44),
}


def drawn(name: str, size: Point, ink: Colour) -> Image.Image:
    """A symbol of `cards.svg`, on a clear ground."""
    symbol = _symbols()[name]
    scale = size[0] * OVERSAMPLE / float(symbol.attrib["viewBox"].split()[2])
    sprite = Image.new("RGBA", (size[0] * OVERSAMPLE, size[1] * OVERSAMPLE))
    pen = ImageDraw.Draw(sprite)
    for shape in symbol:
        fill = shape.get("fill") or ink
        if outline := shape.get("d"):
            for polygon in _polygons(outline):
                pen.polygon([(z.real * scale, z.imag * scale) for z in polygon], fill)
        else:
            x, y, rx, ry = (float(shape.attrib[key]) * scale for key in ("cx", "cy", "rx", "ry"))
            pen.ellipse((x - rx, y - ry, x + rx, y + ry), fill)
    return sprite.reduce(OVERSAMPLE)


@cache
def _symbols() -> dict[str, ElementTree.Element]:
    return {symbol.attrib["id"]: symbol for symbol in ElementTree.fromstring(SVG)}


def _polygons(outline: str) -> Iterator[list[complex]]:
    """A line and both kinds of curve are Bézier curves, of one, two and three more points."""
    for closed in outline.split("Z")[:-1]:
        polygon: list[complex] = []
        for command in re.split("[MLQC]", closed)[1:]:
            numbers = list(map(float, command.split()))
            points = polygon[-1:] + list(map(complex, numbers[::2], numbers[1::2]))
            degree = len(points) - 1
            polygon += [
                sum(
                    comb(degree, i) * t**i * (1 - t) ** (degree - i) * p
                    for i, p in enumerate(points)
                )
                for t in (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1))
            ]
        yield polygon
