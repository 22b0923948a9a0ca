"""The end of an evening: its fool under the cap, above a podium of the best."""

from dataclasses import dataclass

from PIL import Image

from . import palette
from .drawing import MIDDLE_X, WIDTH, cloth, paint, panel, place, render, spread, word
from .emblems import fools_cap
from .names import SIZE, fit_names

_FOOL_HEIGHT = 270
_PODIUM_HEIGHT = 300
_FOOL_NAME_SIZE, _FOOL_ROOM = 56, 600
_NAME_SIZE, _NAME_ROOM = 32, 204
_STEP_WIDTH, _STEP_PITCH = 216, 224
_FLOOR = 20
_MOST_LINES, _LINE_HEIGHT = 4, 42
# Height and colour, by place.
_STEPS = ((212, palette.GOLD), (166, palette.MIST), (124, palette.ATTACK))


@dataclass(frozen=True)
class Podium:
    names: tuple[str, ...]  # best first, as people wrote them
    points: tuple[int, ...]
    places: tuple[int, ...]  # with a tie, such as 1, 1, 3, 3
    fool: str | None
    fool_label: str  # already translated

    def __post_init__(self) -> None:
        if not 1 <= len(self.names) == len(self.points) == len(self.places):
            raise ValueError("a podium holds people, each with points and a place")
        if not all(1 <= rank <= len(_STEPS) for rank in self.places):
            raise ValueError(f"a podium has places 1 to 3, not {self.places}")


def draw_podium(podium: Podium) -> Image.Image:
    """Those who share a place share its step."""
    named = list(zip(podium.places, _fitted(podium.names, _NAME_SIZE, _NAME_ROOM), strict=True))
    steps = {rank: _lines([name for own, name in named if own == rank]) for rank in podium.places}
    more_room = (max(map(len, steps.values())) - 1) * _LINE_HEIGHT
    canvas = cloth(_PODIUM_HEIGHT + more_room + (0 if podium.fool is None else _FOOL_HEIGHT)).copy()
    if podium.fool is not None:
        _draw_fool(canvas, podium.fool, podium.fool_label)
    # As on a sports podium, the winner stands in the middle.
    order = (2, 1, 3) if len(steps) == len(_STEPS) else sorted(steps)
    for column, rank in enumerate(order):
        x = MIDDLE_X + spread(column, len(steps), _STEP_PITCH)
        _draw_step(canvas, x, steps[rank], podium.points[podium.places.index(rank)], rank)
    canvas.paste(palette.NIGHT, (0, canvas.height - _FLOOR, WIDTH, canvas.height))
    return canvas


def _lines(names: list[str]) -> list[str]:
    """The caption names whoever has no room here."""
    if len(names) <= _MOST_LINES:
        return names
    return [*names[: _MOST_LINES - 1], f"+{len(names) - _MOST_LINES + 1}"]


def _draw_fool(canvas: Image.Image, name: str, label: str) -> None:
    panel(canvas, (MIDDLE_X, 144), (664, 248), 24, palette.PLATE)
    place(canvas, fools_cap(), (MIDDLE_X, 84))
    title = label.upper()
    (fitted,) = _fitted((name,), _FOOL_NAME_SIZE, _FOOL_ROOM)
    if fitted == "#1" and fitted not in name:
        # Nothing of the name can be drawn, and its stand-in, "#1", would point at the winner.
        paint(canvas, word(title, 44, _FOOL_ROOM), (MIDDLE_X, 198), palette.GOLD)
        return
    paint(canvas, render(fitted, _FOOL_NAME_SIZE, _FOOL_ROOM), (MIDDLE_X, 174), palette.WHITE)
    paint(canvas, word(title, 32, _FOOL_ROOM), (MIDDLE_X, 234), palette.GOLD)


def _draw_step(canvas: Image.Image, x: int, names: list[str], points: int, rank: int) -> None:
    height, colour = _STEPS[rank - 1]
    top = canvas.height - _FLOOR - height
    # It reaches under the floor, which hides its lower corners.
    panel(canvas, (x, top + height // 2 + 7), (_STEP_WIDTH, height + 14), 14, colour)
    for line, name in enumerate(reversed(names)):
        middle = (x, top - 26 - line * _LINE_HEIGHT)
        paint(canvas, render(name, _NAME_SIZE, _NAME_ROOM), middle, palette.WHITE)
    paint(canvas, word(str(rank), 56), (x, top + 38), palette.BLACK_INK)
    score = render(f"★ {points}".replace("-", "\N{MINUS SIGN}"), 28, _STEP_WIDTH - 48)
    middle = (x, canvas.height - _FLOOR - 30)
    panel(canvas, middle, (score.width + 28, 40), 14, palette.PLATE)
    paint(canvas, score, middle, palette.WHITE)


def _fitted(names: tuple[str, ...], size: int, room: int) -> tuple[str, ...]:
    """`fit_names` measures in the smaller letters of a seat's plate."""
    return fit_names(names, room * SIZE // size)
