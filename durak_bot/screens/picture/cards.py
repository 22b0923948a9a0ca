"""Playing cards, and a hand of them. A face is a shared blank, an index and a panel."""

from functools import lru_cache
from math import ceil

from PIL import Image, ImageDraw

from durak_bot.rules import Card, Suit

from . import art, palette
from .drawing import (
    MIDDLE_X,
    OVERSAMPLE,
    WIDTH,
    Point,
    corner,
    paint,
    panel,
    place,
    render,
    turned,
    word,
)
from .palette import Colour
from .scene import Scene

CARD_WIDTH, CARD_HEIGHT = 100, 138
INDEX_WIDTH = 50  # this much of a card's left side names it
_JACK = 11
_RIM = 3  # clear pixels round a card, for its shadow and for smooth edges when it is turned
_SPRITE_SIZE = (CARD_WIDTH + 2 * _RIM, CARD_HEIGHT + 2 * _RIM)
_PAPERS = {  # by (is a trump, is dimmed)
    (False, False): palette.PAPER,
    (True, False): palette.TRUMP_PAPER,
    (False, True): palette.DIM_PAPER,
    (True, True): palette.DIM_TRUMP_PAPER,
}

_MOST_IN_A_ROW = 12
_ROW_PITCH = 104  # shows the index of a card even when the one below it is raised
_RAISE = 16
_MARGIN = 14


def ink_colour(suit: Suit, four_colours: bool = False) -> Colour:
    if four_colours and suit in (Suit.DIAMONDS, Suit.CLUBS):
        return palette.BLUE_INK if suit == Suit.DIAMONDS else palette.GREEN_INK
    return palette.RED_INK if suit.is_red else palette.BLACK_INK


def draw_card(
    canvas: Image.Image,
    scene: Scene,
    card: Card,
    centre: Point,
    *,
    dimmed: bool = False,
    index_only: bool = False,
) -> None:
    """`index_only` is for a card that others will cover, where half a pip would be clutter."""
    blank = _blank(_PAPERS[card.suit == scene.view.trump, dimmed])
    place(canvas, blank, centre)
    rank = str(card.rank) if card.rank < _JACK else scene.labels.ranks[card.rank - _JACK]
    ink, (left, top) = ink_colour(card.suit, scene.four_colours), corner(blank, centre)
    if not index_only:
        face = _panel(card, ink)
        canvas.paste(face, (left + _RIM + art.PANEL[0], top + _RIM + art.PANEL[1]), face)
    canvas.paste(ink, (left, top), _index(rank, card.suit))


@lru_cache(maxsize=12)
def back(degrees: int) -> Image.Image:
    sprite = _big_blank(palette.PAPER)
    inset = (_RIM + 6) * OVERSAMPLE
    width, height = sprite.width - 2 * inset, sprite.height - 2 * inset
    lattice = Image.new("RGB", (width, height), palette.CARD_BACK)
    pen = ImageDraw.Draw(lattice)
    for x in range(-height, width, 18 * OVERSAMPLE):
        pen.line((x, 0, x + height, height), palette.CARD_BACK_LINES, 2 * OVERSAMPLE)
        pen.line(
            (width - x, 0, width - x - height, height), palette.CARD_BACK_LINES, 2 * OVERSAMPLE
        )
    sprite.paste(lattice, (inset, inset))
    return turned(sprite.reduce(OVERSAMPLE), degrees)


@lru_cache(maxsize=12)
def _blank(paper: Colour) -> Image.Image:
    return _big_blank(paper).reduce(OVERSAMPLE)


def _big_blank(paper: Colour) -> Image.Image:
    width, height = (side * OVERSAMPLE for side in _SPRITE_SIZE)
    rim, radius = _RIM * OVERSAMPLE, 10 * OVERSAMPLE
    sprite = Image.new("RGBA", (width, height))
    pen = ImageDraw.Draw(sprite)
    shadow = (rim // 3, rim, width - rim, height - rim // 3)
    pen.rounded_rectangle(shadow, radius + rim // 2, (0, 0, 0, 70))
    face = (rim, rim, width - rim - 1, height - rim - 1)
    pen.rounded_rectangle(face, radius, paper, palette.CARD_EDGE, OVERSAMPLE)
    return sprite


@lru_cache(maxsize=80)
def _panel(card: Card, ink: Colour) -> Image.Image:
    left, top, width, height = art.PANEL
    face = Image.new("RGBA", (width, height), palette.PANEL_TINT)
    if card.rank not in art.PIPS:
        face.alpha_composite(art.drawn(str(card)[0], face.size, ink))
    for x, y, size in art.PIPS.get(card.rank, ()):
        pip = art.drawn(card.suit.letter, (size, size), ink)
        pip = pip.rotate(180) if y > CARD_HEIGHT // 2 else pip
        face.alpha_composite(pip, corner(pip, (x - left, y - top)))
    return face


@lru_cache(maxsize=80)
def _index(rank: str, suit: Suit) -> Image.Image:
    """The top left corner: the rank above a small suit."""
    index = Image.new("L", (_RIM + INDEX_WIDTH, 88))
    x, width = _RIM + art.PANEL[0] // 2 + 1, art.PANEL[0] - 6
    letter = render(rank, 46, width)
    letter = letter.crop(letter.getbbox())
    # The tails of J, Q and Д would otherwise run into the suit.
    letter = letter.resize((letter.width, min(letter.height, 37)), Image.Resampling.LANCZOS)
    pip = art.drawn(suit.letter, (32, 32), palette.WHITE).getchannel("A")
    for mask, y in ((letter, 28), (pip, 68)):
        index.paste(255, corner(mask, (x, y)), mask)
    return index


def hand_height(cards: int) -> int:
    if not cards:
        return 0
    return (ceil(cards / _MOST_IN_A_ROW) - 1) * _ROW_PITCH + CARD_HEIGHT + _RAISE + 2 * _MARGIN


def draw_hand(canvas: Image.Image, scene: Scene, below: int) -> None:
    """Marked or else playable cards are raised, and the rest dimmed while there is a move."""
    hand, legal = scene.view.hand, scene.view.legal
    if not hand:
        return
    marked, marks = {*scene.played, *scene.better}, []
    raised = marked or {card for move in legal for card in move.played}
    columns = ceil(len(hand) / ceil(len(hand) / _MOST_IN_A_ROW))
    pitch = min(CARD_WIDTH + 10, (WIDTH - 2 * _MARGIN - CARD_WIDTH) // max(1, columns - 1))
    left = MIDDLE_X - pitch * (columns - 1) // 2
    top = below + _MARGIN + _RAISE + CARD_HEIGHT // 2
    for index, card in enumerate(hand):
        row, column = divmod(index, columns)
        covered_below = index + columns < len(hand)
        covered_beside = pitch < CARD_WIDTH - 4 and column < columns - 1 and card != hand[-1]
        x, y = left + column * pitch, top + row * _ROW_PITCH - (_RAISE if card in raised else 0)
        dimmed = bool(legal) and card not in raised
        draw_card(
            canvas, scene, card, (x, y), dimmed=dimmed, index_only=covered_below or covered_beside
        )
        if card in marked:
            at = x - (CARD_WIDTH - INDEX_WIDTH) // 2, y - CARD_HEIGHT // 2 - 16
            marks.append((at, card in scene.better))
    for at, is_better in marks:
        panel(canvas, at, (44, 44), 22, palette.BETTER if is_better else palette.RED_INK)
        paint(canvas, word("✔" if is_better else "✖", 30), at, palette.WHITE)
