"""A person's rating over their last games, as a line."""

from dataclasses import dataclass
from itertools import count

from PIL import Image, ImageDraw

from . import palette
from .drawing import OVERSAMPLE, WIDTH, Point, cloth, paint, panel, render

_HEIGHT = 320
# The plot, with the scale on its left and the last rating on its right.
_LEFT, _TOP, _RIGHT, _BOTTOM = 112, 52, 566, 268
_MOST_GAPS = 4
_LINE_WIDTH = 5


@dataclass(frozen=True)
class Chart:
    ratings: tuple[int, ...]  # oldest first

    def __post_init__(self) -> None:
        if len(self.ratings) < 2:
            raise ValueError(f"a line needs two ratings or more, not {len(self.ratings)}")


def draw_chart(chart: Chart) -> Image.Image:
    canvas = cloth(_HEIGHT).copy()
    panel(canvas, (WIDTH // 2, _HEIGHT // 2), (WIDTH - 28, _HEIGHT - 28), 24, palette.PLATE)
    levels = gridlines(chart.ratings)
    gaps = len(chart.ratings) - 1
    points = [
        (_LEFT + (_RIGHT - _LEFT) * index // gaps, _y(rating, levels))
        for index, rating in enumerate(chart.ratings)
    ]
    under_line = [(_LEFT, _BOTTOM), *points, (_RIGHT, _BOTTOM)]
    ImageDraw.Draw(canvas).polygon(under_line, palette.FELT_DARK)
    for level in levels:
        _draw_gridline(canvas, level, _y(level, levels))
    canvas.paste(palette.GOLD, mask=_line(points))
    _draw_last(canvas, chart.ratings[-1], points[-1])
    return canvas


def gridlines(ratings: tuple[int, ...]) -> range:
    """Three to five round numbers that enclose the ratings."""
    # No step is under ten, so that a point or two does not look like a landslide.
    steps = (digit * 10**power for power in count(1) for digit in (1, 2, 5))
    while True:
        step = next(steps)
        low, high = min(ratings) // step, -(-max(ratings) // step)
        if high == low:
            high += 1
        if high - low <= _MOST_GAPS:
            return range(min(low, high - 2) * step, high * step + 1, step)


def _y(rating: int, levels: range) -> int:
    return _BOTTOM - (_BOTTOM - _TOP) * (rating - levels[0]) // (levels[-1] - levels[0])


def _draw_gridline(canvas: Image.Image, level: int, y: int) -> None:
    canvas.paste(palette.FELT_LIGHT, (_LEFT, y - 1, _RIGHT, y + 1))
    number = render(str(level), 26, 72)
    paint(canvas, number, (_LEFT - 14 - number.width // 2, y), palette.MIST)


def _line(points: list[Point]) -> Image.Image:
    mask = Image.new("L", (WIDTH * OVERSAMPLE, _HEIGHT * OVERSAMPLE))
    pen, radius = ImageDraw.Draw(mask), _LINE_WIDTH * OVERSAMPLE // 2
    large = [(x * OVERSAMPLE, y * OVERSAMPLE) for x, y in points]
    pen.line(large, 255, _LINE_WIDTH * OVERSAMPLE)
    for x, y in large:  # Pillow leaves a notch at every bend.
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
    return mask.reduce(OVERSAMPLE)


def _draw_last(canvas: Image.Image, rating: int, point: Point) -> None:
    panel(canvas, point, (24, 24), 12, palette.GOLD)
    panel(canvas, point, (12, 12), 6, palette.PLATE)
    tag = (point[0] + 73, point[1])
    panel(canvas, tag, (104, 48), 14, palette.GOLD)
    paint(canvas, render(str(rating), 32, 88), tag, palette.BLACK_INK)
