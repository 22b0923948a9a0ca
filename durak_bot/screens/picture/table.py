"""The whole table: seats round the stock, bout and discard or the result, and a hand below."""

from functools import cache

from PIL import Image, ImageDraw, ImageOps

from . import palette
from .cards import INDEX_WIDTH, back, draw_card, draw_hand, hand_height, ink_colour
from .drawing import (
    MIDDLE_X,
    MIDDLE_Y,
    TABLE_HEIGHT,
    WIDTH,
    Point,
    cloth,
    paint,
    panel,
    place,
    spread,
    word,
)
from .emblems import epaulette, fools_cap
from .scene import Scene
from .seats import draw_seats, seat_name

_STOCK_X = 66
_BOUT_X = MIDDLE_X + 18
_PAIR_PITCH = (164, 172)
_PAIRS_IN_A_ROW = 3


def draw_table(scene: Scene) -> Image.Image:
    view = scene.view
    canvas = Image.new("RGB", (WIDTH, TABLE_HEIGHT + hand_height(len(view.hand))), palette.NIGHT)
    canvas.paste(_felt())
    if view.is_over:
        _draw_result(canvas, scene)
    else:
        _draw_stock(canvas, scene)
        _draw_discard(canvas, len(view.discard))
        _draw_bout(canvas, scene)
    draw_seats(canvas, scene)
    draw_hand(canvas, scene, TABLE_HEIGHT)
    return canvas


@cache
def _felt() -> Image.Image:
    """The empty table, with a line through the seats and arrows for the direction of play."""
    scale = 2
    mask = Image.new("L", (WIDTH * scale, TABLE_HEIGHT * scale))
    pen = ImageDraw.Draw(mask)
    left, top = 24 * scale, 50 * scale
    right, bottom = mask.width - left, mask.height - top
    pen.rounded_rectangle((left, top, right, bottom), 70 * scale, outline=255, width=2 * scale)
    for x, y, ahead in ((left + scale, 146 * scale, -1), (right - scale, 146 * scale, 1)):
        wing, length = 10 * scale, 11 * scale * ahead
        pen.polygon([(x - wing, y - length), (x + wing, y - length), (x, y + length)], fill=255)
    table = cloth(TABLE_HEIGHT).copy()
    table.paste(palette.INLAY, mask=mask.reduce(scale))
    return table


def _draw_stock(canvas: Image.Image, scene: Scene) -> None:
    view = scene.view
    if not view.stock_size:
        draw_trump_suit(canvas, scene, (_STOCK_X, MIDDLE_Y))
        return
    layers = min(3, view.stock_size - 1)
    # The tray keeps a lone trump card from looking like part of the bout.
    panel(canvas, (_STOCK_X - 8, MIDDLE_Y - 22), (136, 236), 14, palette.PLATE)
    paint(canvas, word(scene.labels.trump, 24, 96), (_STOCK_X, MIDDLE_Y - 119), palette.GOLD)
    draw_card(canvas, scene, view.trump_card, (_STOCK_X, MIDDLE_Y - 30), index_only=layers > 0)
    for layer in range(layers):
        place(canvas, back(90), (_STOCK_X - 12 - 3 * layer, MIDDLE_Y + 42 + 3 * layer))
    count_at = (_STOCK_X - 14, MIDDLE_Y + 47) if layers else (_STOCK_X, MIDDLE_Y + 68)
    draw_count(canvas, view.stock_size, count_at)


def draw_trump_suit(canvas: Image.Image, scene: Scene, centre: Point) -> None:
    """In place of the stock, once that is gone."""
    (x, y), trump = centre, scene.view.trump
    panel(canvas, centre, (108, 132), 14, palette.PLATE)
    panel(canvas, (x, y - 16), (80, 80), 40, palette.TRUMP_PAPER)
    paint(canvas, word(trump.symbol, 72), (x, y - 17), ink_colour(trump, scene.four_colours))
    paint(canvas, word(scene.labels.trump, 24, 96), (x, y + 43), palette.GOLD)


def _draw_discard(canvas: Image.Image, count: int) -> None:
    if not count:
        return
    heap = ((14, -14), (-10, 14), (4, 0))[: 2 if count < 6 else 3]
    for degrees, drop in heap:
        place(canvas, back(degrees), (WIDTH - 22, MIDDLE_Y + drop))
    draw_count(canvas, count, (WIDTH - 34, MIDDLE_Y))


def draw_count(canvas: Image.Image, count: int, centre: Point) -> None:
    panel(canvas, centre, (56, 44), 14, palette.NIGHT)
    paint(canvas, word(str(count), 32), centre, palette.WHITE)


def _draw_bout(canvas: Image.Image, scene: Scene) -> None:
    table = scene.view.table
    columns = min(len(table), _PAIRS_IN_A_ROW)
    rows = 1 if len(table) <= _PAIRS_IN_A_ROW else 2
    for index, pair in enumerate(table):
        row, column = divmod(index, _PAIRS_IN_A_ROW)
        x = _BOUT_X + spread(column, columns, _PAIR_PITCH[0])
        y = MIDDLE_Y + spread(row, rows, _PAIR_PITCH[1])
        shift = INDEX_WIDTH // 2
        beaten = pair.defence is not None
        draw_card(canvas, scene, pair.attack, (x - shift, y - 9), index_only=beaten)
        if pair.defence is not None:
            draw_card(canvas, scene, pair.defence, (x + shift, y + 9))


def _draw_result(canvas: Image.Image, scene: Scene) -> None:
    fools = scene.view.fools
    if not fools:
        panel(canvas, (MIDDLE_X, MIDDLE_Y), (420, 170), 24, palette.PLATE)
        paint(canvas, word(scene.labels.draw, 72, 380), (MIDDLE_X, MIDDLE_Y - 22), palette.GOLD)
        paint(canvas, word("♠ ♥ ♦ ♣", 32, 380), (MIDDLE_X, MIDDLE_Y + 48), palette.MIST)
        return
    rows = [fools[start : start + 2] for start in range(0, len(fools), 2)]
    width, height = 420 if len(fools) == 1 else 540, 204 + 38 * len(rows)
    top = MIDDLE_Y - height // 2
    panel(canvas, (MIDDLE_X, MIDDLE_Y), (width, height), 24, palette.PLATE)
    place(canvas, fools_cap(), (MIDDLE_X, top + 68))
    for side, sprite in ((1, epaulette()), (-1, ImageOps.mirror(epaulette())))[: scene.epaulettes]:
        place(canvas, sprite, (MIDDLE_X + side * 138, top + 92))
    paint(canvas, word(scene.labels.fool.upper(), 56, 380), (MIDDLE_X, top + 156), palette.GOLD)
    for row, seats in enumerate(rows):
        for column, seat in enumerate(seats):
            x = MIDDLE_X + spread(column, len(seats), 252)
            paint(canvas, seat_name(scene, seat), (x, top + 210 + 38 * row), palette.WHITE)
