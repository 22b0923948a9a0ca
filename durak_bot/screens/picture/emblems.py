"""The small drawings: a robot, a fan of cards and the fool's cap."""

from functools import cache, lru_cache

from PIL import Image, ImageDraw

from . import palette
from .drawing import OVERSAMPLE

MOST_IN_A_FAN = 3


@cache
def robot() -> Image.Image:
    mask = Image.new("L", (90, 84))
    pen = ImageDraw.Draw(mask)
    pen.ellipse((37, 0, 53, 16), 255)
    pen.rectangle((42, 12, 48, 26), 255)
    pen.rounded_rectangle((0, 42, 89, 64), 5, 255)
    pen.rounded_rectangle((10, 24, 79, 82), 14, 255)
    for left in (22, 52):
        pen.ellipse((left, 38, left + 16, 54), 0)
    pen.rectangle((30, 65, 60, 70), 0)
    return mask.reduce(OVERSAMPLE)


@lru_cache(maxsize=MOST_IN_A_FAN)
def fan(cards: int) -> Image.Image:
    sprite = Image.new("RGBA", (180, 150))
    for index in range(cards):
        card = Image.new("RGBA", sprite.size)
        ImageDraw.Draw(card).rounded_rectangle(
            (63, 20, 117, 96), 9, palette.CARD_BACK, palette.PAPER, 5
        )
        degrees = 11 * (cards - 1 - 2 * index)
        sprite.alpha_composite(card.rotate(degrees, Image.Resampling.BICUBIC, center=(90, 112)))
    return sprite.crop(sprite.getbbox()).reduce(OVERSAMPLE)


@cache
def fools_cap() -> Image.Image:
    sprite = Image.new("RGBA", (480, 300))
    pen = ImageDraw.Draw(sprite)
    for colour, left, left_bend, tip, right_bend, right in (
        (palette.DEFENCE, (180, 260), (170, 110), (240, 30), (310, 110), (300, 260)),
        (palette.RED_INK, (135, 260), (115, 110), (30, 150), (170, 0), (240, 260)),
        (palette.ATTACK, (240, 260), (310, 0), (450, 150), (365, 110), (345, 260)),
    ):
        pen.polygon(_curve(left, left_bend, tip) + _curve(tip, right_bend, right), colour)
        pen.ellipse((tip[0] - 22, tip[1] - 22, tip[0] + 22, tip[1] + 22), palette.GOLD)
    pen.rounded_rectangle((120, 250, 360, 296), 20, palette.GOLD)
    return sprite.reduce(OVERSAMPLE)


@cache
def epaulette() -> Image.Image:
    """For the shoulder on the right of the picture."""
    sprite = Image.new("RGBA", (330, 240))
    pen = ImageDraw.Draw(sprite)
    for x in range(170, 320, 24):
        pen.rounded_rectangle((x, 90, x + 14, 230), 7, palette.GOLD)
    pen.rounded_rectangle((4, 36, 240, 112), 30, palette.RED_INK, palette.GOLD, 12)
    pen.ellipse((156, 8, 326, 140), palette.RED_INK, palette.GOLD, 16)
    for x, radius in ((46, 14), (241, 24)):
        pen.ellipse((x - radius, 74 - radius, x + radius, 74 + radius), palette.GOLD)
    return sprite.reduce(OVERSAMPLE)


def _curve(*points: tuple[int, int]) -> list[tuple[float, float]]:
    """A quadratic Bézier curve from the first point to the third."""
    (x0, y0), (x1, y1), (x2, y2) = points
    weights = [((1 - t) ** 2, 2 * t * (1 - t), t**2) for t in (step / 24 for step in range(25))]
    return [(a * x0 + b * x1 + c * x2, a * y0 + b * y1 + c * y2) for a, b, c in weights]
