"""The table as a low strip, which fits on a phone together with a hand's keyboard."""

from math import ceil

from PIL import Image

from . import palette
from .cards import CARD_HEIGHT, CARD_WIDTH, INDEX_WIDTH, back, draw_card
from .centre import draw_count, draw_trump_suit
from .felt import MIDDLE_X, WIDTH, cloth
from .hand import draw_hand, hand_height
from .lettering import word
from .names import fit_names, name_mask
from .scene import Scene
from .seats import draw_team_mark, role_of
from .sprites import paint, panel, place

# A larger hand needs its room for the keyboard, which names every card anyway.
MOST_CARDS_DRAWN = 8
_SEATS_IN_A_ROW = 4
_SEAT_PITCH = 54
BOUT_HEIGHT = 168
_BOUT_LEFT = 124
_HAND_CROP = 60  # a card's foot says nothing that its head does not


def draw_strip(scene: Scene) -> Image.Image:
    view = scene.view
    seats_height = ceil(view.players / _SEATS_IN_A_ROW) * _SEAT_PITCH + 6
    table_height = seats_height + BOUT_HEIGHT
    has_hand = 0 < len(view.hand) <= MOST_CARDS_DRAWN or scene.played or scene.better
    below = hand_height(len(view.hand)) - _HAND_CROP if has_hand else 0
    canvas = Image.new("RGB", (WIDTH, table_height + below), palette.NIGHT)
    canvas.paste(cloth(table_height))
    _draw_seats(canvas, scene)
    draw_stock(canvas, scene, seats_height + BOUT_HEIGHT // 2)
    draw_bout(canvas, scene, seats_height + BOUT_HEIGHT // 2)
    if has_hand:
        draw_hand(canvas, scene, table_height)
    return canvas


def draw_cards(scene: Scene) -> Image.Image:
    """The hand alone."""
    canvas = Image.new("RGB", (WIDTH, hand_height(len(scene.view.hand)) + 16))
    canvas.paste(cloth(canvas.height))
    draw_hand(canvas, scene, 0)
    return canvas


def _draw_seats(canvas: Image.Image, scene: Scene) -> None:
    view = scene.view
    columns = ceil(view.players / ceil(view.players / _SEATS_IN_A_ROW))
    pitch = min(280, WIDTH // columns)
    width, marks = pitch - 14, 30 if view.rules.teams else 0
    room = width - 56 - marks
    for seat, name in enumerate(fit_names(scene.names, room)):
        row, column = divmod(seat, columns)
        x, y = MIDDLE_X + (2 * column - columns + 1) * pitch // 2, 32 + row * _SEAT_PITCH
        is_out = seat in view.out
        if (role := role_of(scene, seat)) and not is_out:
            panel(canvas, (x, y), (width + 8, 50), 16, role[1])
        fill = palette.TEAM_PLATES[view.rules.side(seat)] if view.rules.teams else palette.PLATE
        panel(canvas, (x, y), (width, 42), 12, fill)
        colour = palette.FADED if is_out else palette.WHITE
        name_at = x - 20 + marks // 2, y
        paint(canvas, name_mask(name, room), name_at, palette.GOLD if seat == view.seat else colour)
        paint(canvas, word(str(view.hand_sizes[seat]), 28), (x + width // 2 - 24, y), colour)
        draw_team_mark(canvas, view, seat, (x - width // 2 + 18, y))


def draw_stock(canvas: Image.Image, scene: Scene, y: int) -> None:
    view, x = scene.view, _BOUT_LEFT // 2
    if not view.stock_size:
        draw_trump_suit(canvas, scene, (x, y))
        return
    panel(canvas, (x, y), (CARD_WIDTH + 16, CARD_HEIGHT + 20), 14, palette.PLATE)
    draw_card(canvas, scene, view.trump_card, (x, y), index_only=True)
    if view.stock_size > 1:
        edge = back(0)
        place(canvas, edge.crop((edge.width - 48, 0, edge.width, edge.height)), (x + 29, y))
    draw_count(canvas, view.stock_size, (x + 24, y + 48))


def draw_bout(canvas: Image.Image, scene: Scene, y: int) -> None:
    table, pair_width = scene.view.table, CARD_WIDTH + INDEX_WIDTH
    pitch = min(pair_width + 12, (WIDTH - _BOUT_LEFT - pair_width - 4) // max(1, len(table) - 1))
    shift = min(INDEX_WIDTH, pitch // 2)
    left = (_BOUT_LEFT + WIDTH - pitch * (len(table) - 1) - shift) // 2
    for index, (attack, defence) in enumerate(table):
        x, is_covered = left + index * pitch, pitch < pair_width and index < len(table) - 1
        draw_card(canvas, scene, attack, (x, y - 8), index_only=is_covered or defence is not None)
        if defence:
            draw_card(canvas, scene, defence, (x + shift, y + 8), index_only=is_covered)
