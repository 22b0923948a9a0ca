"""The empty table."""

from functools import cache

from PIL import Image, ImageDraw, ImageOps

from .palette import FELT_DARK, FELT_LIGHT, INLAY

WIDTH = 720
TABLE_HEIGHT = 600
MIDDLE_X, MIDDLE_Y = WIDTH // 2, TABLE_HEIGHT // 2


@cache
def felt() -> Image.Image:
    """Shared between pictures: copy it before drawing."""
    table = cloth(TABLE_HEIGHT).copy()
    table.paste(INLAY, mask=_track())
    return table


@cache
def cloth(height: int) -> Image.Image:
    """Shared likewise."""
    glow = Image.radial_gradient("L").resize((WIDTH, height), Image.Resampling.BILINEAR)
    return ImageOps.colorize(glow, FELT_LIGHT, FELT_DARK)


def _track() -> Image.Image:
    """A line through the seats, with arrows for the direction of play."""
    scale = 2
    mask = Image.new("L", (WIDTH * scale, TABLE_HEIGHT * scale))
    pen = ImageDraw.Draw(mask)
    left, top = 24 * scale, 50 * scale
    right, bottom = mask.width - left, mask.height - top
    pen.rounded_rectangle((left, top, right, bottom), 70 * scale, outline=255, width=2 * scale)
    for x, y, ahead in ((left + scale, 146 * scale, -1), (right - scale, 146 * scale, 1)):
        wing, length = 10 * scale, 11 * scale * ahead
        pen.polygon([(x - wing, y - length), (x + wing, y - length), (x, y + length)], fill=255)
    return mask.reduce(scale)
