"""The players: two rows of plates that run clockwise round the table."""

from PIL import Image

from durak_bot.rules import View

from . import palette
from .drawing import (
    MIDDLE_X,
    MIDDLE_Y,
    TABLE_HEIGHT,
    WIDTH,
    Point,
    paint,
    panel,
    place,
    spread,
    word,
)
from .emblems import MOST_IN_A_FAN, fan, robot
from .names import fit_names, name_mask
from .palette import Colour
from .scene import Scene

_HEIGHT = 78
_GAP = 12
_PADDING = 8
_TEAM_MARKS = "●■"


def draw_seats(canvas: Image.Image, scene: Scene) -> None:
    view = scene.view
    width = _plate_width(view.players)
    for seat, (x, y) in enumerate(seat_centres(view)):
        role = role_of(scene, seat)
        is_out = seat in view.out and seat not in view.fools
        if role and not is_out:
            panel(canvas, (x, y), (width + 8, _HEIGHT + 8), 18, role[1])
            _draw_tag(canvas, *role, (x, y + (54 if y < MIDDLE_Y else -54)), width)
        panel(canvas, (x, y), (width, _HEIGHT), 14, plate_colour(view, seat))

        colour = palette.FADED if is_out else palette.WHITE
        name_colour = palette.GOLD if seat == view.seat else colour
        paint(canvas, seat_name(scene, seat), (x, y - 18), name_colour)
        if is_out:
            # Between the team's mark and the computer's.
            paint(canvas, word(scene.labels.out, 22, width - 84), (x, y + 18), colour)
        else:
            _draw_count(canvas, view.hand_sizes[seat], (x, y + 18))
        draw_team_mark(canvas, view, seat, (x - width // 2 + 19, y + 17))
        if seat in scene.computers:
            paint(canvas, robot(), (x + width // 2 - 20, y + 16), palette.MIST)


def plate_colour(view: View, seat: int) -> Colour:
    return palette.TEAM_PLATES[view.rules.side(seat)] if view.rules.teams else palette.PLATE


def draw_team_mark(canvas: Image.Image, view: View, seat: int, centre: Point) -> None:
    """The shapes and colours are those of the marks in the text."""
    if view.rules.teams:
        side = view.rules.side(seat)
        paint(canvas, word(_TEAM_MARKS[side], 28), centre, palette.TEAM_MARKS[side])


def seat_name(scene: Scene, seat: int) -> Image.Image:
    width = _plate_width(scene.view.players) - 2 * _PADDING
    return name_mask(fit_names(scene.names, width)[seat], width)


def seat_centres(view: View) -> list[Point]:
    """By seat. The board starts at the top left; a player sees their own seat at the bottom."""
    below = view.players // 2
    above = view.players - below
    pitch = min(300, (WIDTH - 4) // above)

    def row(count: int, y: int) -> list[Point]:
        return [(MIDDLE_X + spread(index, count, pitch), y) for index in range(count)]

    ring = row(above, 50) + row(below, TABLE_HEIGHT - 50)[::-1]
    shift = 0 if view.seat is None else above + below // 2 - view.seat
    return [ring[(seat + shift) % view.players] for seat in range(view.players)]


def _plate_width(players: int) -> int:
    return min(248, (WIDTH - 4) // ((players + 1) // 2) - _GAP)


def role_of(scene: Scene, seat: int) -> tuple[str, Colour] | None:
    view, labels = scene.view, scene.labels
    if view.is_over:
        return (labels.fool, palette.GOLD) if seat in view.fools else None
    if seat == view.defender:
        return (labels.takes, palette.TAKING) if view.taking else (labels.defends, palette.DEFENCE)
    return (labels.attacks, palette.ATTACK) if seat == view.attacker else None


def _draw_tag(canvas: Image.Image, label: str, colour: Colour, centre: Point, room: int) -> None:
    text = word(label, 24, room - 36)
    panel(canvas, centre, (text.width + 20, 36), 10, colour)
    paint(canvas, text, centre, palette.BLACK_INK)


def _draw_count(canvas: Image.Image, count: int, centre: Point) -> None:
    x, y = centre
    number = word(str(count), 28)
    if not count:
        paint(canvas, number, centre, palette.WHITE)
        return
    cards = fan(min(count, MOST_IN_A_FAN))
    paint(canvas, number, (x + cards.width // 2 + 2, y), palette.WHITE)
    place(canvas, cards, (x - number.width // 2 - 4, y))
