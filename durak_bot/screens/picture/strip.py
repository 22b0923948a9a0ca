"""The layouts with a low table: the strip above a keyboard, a hand alone, and all hands open."""

from math import ceil

from PIL import Image

from . import palette
from .cards import CARD_HEIGHT, CARD_WIDTH, INDEX_WIDTH, back, draw_card, draw_hand, hand_height
from .drawing import MIDDLE_X, WIDTH, cloth, paint, panel, place, spread, word
from .names import fit_names, name_mask
from .scene import Scene
from .seats import draw_team_mark, plate_colour, role_of
from .table import draw_count, draw_trump_suit

# A larger hand needs its room for the keyboard, which names every card anyway.
_MOST_CARDS_DRAWN = 8
_SEATS_IN_A_ROW = 4
_SEAT_PITCH = 54
_BOUT_HEIGHT = 168
_BOUT_LEFT = 124
_HAND_CROP = 60  # the top of a card is enough to name it

_ROW_HEIGHT = 96  # shows the top of a card
_PLATE_WIDTH = 164
_CARDS_LEFT = _PLATE_WIDTH + 18
_MOST_IN_A_ROW = 10
_MARGIN = 8


def draw_strip(scene: Scene) -> Image.Image:
    """It fits on a phone together with a hand's keyboard."""
    view = scene.view
    seats_height = ceil(view.players / _SEATS_IN_A_ROW) * _SEAT_PITCH + 6
    table_height = seats_height + _BOUT_HEIGHT
    has_hand = 0 < len(view.hand) <= _MOST_CARDS_DRAWN or scene.played or scene.better
    below = hand_height(len(view.hand)) - _HAND_CROP if has_hand else 0
    canvas = Image.new("RGB", (WIDTH, table_height + below), palette.NIGHT)
    canvas.paste(cloth(table_height))
    _draw_seats(canvas, scene)
    _draw_stock(canvas, scene, seats_height + _BOUT_HEIGHT // 2)
    _draw_bout(canvas, scene, seats_height + _BOUT_HEIGHT // 2)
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
        x, y = MIDDLE_X + spread(column, columns, pitch), 32 + row * _SEAT_PITCH
        is_out = seat in view.out
        if (role := role_of(scene, seat)) and not is_out:
            panel(canvas, (x, y), (width + 8, 50), 16, role[1])
        panel(canvas, (x, y), (width, 42), 12, plate_colour(view, seat))
        colour = palette.FADED if is_out else palette.WHITE
        name_at = x - 20 + marks // 2, y
        paint(canvas, name_mask(name, room), name_at, palette.GOLD if seat == view.seat else colour)
        paint(canvas, word(str(view.hand_sizes[seat]), 28), (x + width // 2 - 24, y), colour)
        draw_team_mark(canvas, view, seat, (x - width // 2 + 18, y))


def _draw_stock(canvas: Image.Image, scene: Scene, y: int) -> None:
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


def _draw_bout(canvas: Image.Image, scene: Scene, y: int) -> None:
    table, pair_width = scene.view.table, CARD_WIDTH + INDEX_WIDTH
    pitch = min(pair_width + 12, (WIDTH - _BOUT_LEFT - pair_width - 4) // max(1, len(table) - 1))
    shift = min(INDEX_WIDTH, pitch // 2)
    left = (_BOUT_LEFT + WIDTH - pitch * (len(table) - 1) - shift) // 2
    for index, (attack, defence) in enumerate(table):
        x, is_covered = left + index * pitch, pitch < pair_width and index < len(table) - 1
        draw_card(canvas, scene, attack, (x, y - 8), index_only=is_covered or defence is not None)
        if defence:
            draw_card(canvas, scene, defence, (x + shift, y + 8), index_only=is_covered)


def draw_open(scene: Scene) -> Image.Image:
    """A bout of a finished game, and below it what every seat held when it began."""
    bands = [_band(scene, seat) for seat in range(scene.view.players)]
    top = _BOUT_HEIGHT + 2 * _MARGIN
    canvas = Image.new("RGB", (WIDTH, top + sum(band.height + 2 for band in bands)), palette.INLAY)
    canvas.paste(cloth(top))
    _draw_stock(canvas, scene, top // 2)
    _draw_bout(canvas, scene, top // 2)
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
    panel(band, (x, y), (_PLATE_WIDTH, _ROW_HEIGHT - 2 * _MARGIN), 14, plate_colour(view, seat))
    role = (scene.labels.out, palette.FADED) if seat in view.out else role_of(scene, seat)
    name = name_mask(fit_names(scene.names, room)[seat], room)
    has_second_line = role or view.rules.teams
    colour = palette.GOLD if seat == view.seat else palette.WHITE
    paint(band, name, (x, y - 17 if has_second_line else y), colour)
    shift = 14 if view.rules.teams else 0
    if role:
        paint(band, word(role[0], 24, room - 2 * shift), (x + shift, y + 17), role[1])
    draw_team_mark(band, view, seat, (_MARGIN + 19, y + 16))
