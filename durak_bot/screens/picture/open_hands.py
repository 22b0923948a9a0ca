"""A bout of a finished game: its table, and below that what every seat held when it began."""

from math import ceil

from PIL import Image

from . import palette
from .cards import CARD_HEIGHT, CARD_WIDTH, INDEX_WIDTH, draw_card
from .felt import WIDTH, cloth
from .lettering import word
from .names import fit_names, name_mask
from .scene import Scene
from .seats import draw_team_mark, role_of
from .sprites import paint, panel
from .strip import BOUT_HEIGHT, draw_bout, draw_stock

_ROW_HEIGHT = 96  # a card's head
_PLATE_WIDTH = 164
_CARDS_LEFT = _PLATE_WIDTH + 18
_MOST_IN_A_ROW = 10
_MARGIN = 8


def draw_open(scene: Scene) -> Image.Image:
    bands = [_band(scene, seat) for seat in range(scene.view.players)]
    top = BOUT_HEIGHT + 2 * _MARGIN
    canvas = Image.new("RGB", (WIDTH, top + sum(band.height + 2 for band in bands)), palette.INLAY)
    canvas.paste(cloth(top))
    draw_stock(canvas, scene, top // 2)
    draw_bout(canvas, scene, top // 2)
    for band in bands:
        canvas.paste(band, (0, top + 2))
        top += band.height + 2
    return canvas


def _band(scene: Scene, seat: int) -> Image.Image:
    """The cards that went to the table are dimmed."""
    hand, on_table = scene.hands[seat], scene.view.table_cards
    rows = max(1, ceil(len(hand) / _MOST_IN_A_ROW))
    band = Image.new("RGB", (WIDTH, rows * _ROW_HEIGHT + _MARGIN), palette.NIGHT)
    _draw_plate(band, scene, seat)
    columns = max(1, ceil(len(hand) / rows))
    pitch = max(INDEX_WIDTH, min(CARD_WIDTH, (WIDTH - _CARDS_LEFT - _MARGIN) // columns))
    for index, card in enumerate(hand):
        row, column = divmod(index, columns)
        x = _CARDS_LEFT + CARD_WIDTH // 2 + column * pitch
        y = _MARGIN + CARD_HEIGHT // 2 + row * _ROW_HEIGHT
        draw_card(band, scene, card, (x, y), dimmed=card in on_table, index_only=True)
    return band


def _draw_plate(band: Image.Image, scene: Scene, seat: int) -> None:
    view, room = scene.view, _PLATE_WIDTH - 2 * _MARGIN
    x, y = _MARGIN + _PLATE_WIDTH // 2, (_ROW_HEIGHT + _MARGIN) // 2
    fill = palette.TEAM_PLATES[view.rules.side(seat)] if view.rules.teams else palette.PLATE
    panel(band, (x, y), (_PLATE_WIDTH, _ROW_HEIGHT - 2 * _MARGIN), 14, fill)
    role = (scene.labels.out, palette.FADED) if seat in view.out else role_of(scene, seat)
    name = name_mask(fit_names(scene.names, room)[seat], room)
    has_second_line = role or view.rules.teams
    colour = palette.GOLD if seat == view.seat else palette.WHITE
    paint(band, name, (x, y - 17 if has_second_line else y), colour)
    shift = 14 if view.rules.teams else 0
    if role:
        paint(band, word(role[0], 24, room - 2 * shift), (x + shift, y + 17), role[1])
    draw_team_mark(band, view, seat, (_MARGIN + 19, y + 16))
