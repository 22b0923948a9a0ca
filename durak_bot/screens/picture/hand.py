"""A player's own cards, in overlapping rows under the table."""

from math import ceil

from PIL import Image

from . import palette
from .cards import CARD_HEIGHT, CARD_WIDTH, INDEX_WIDTH, draw_card
from .felt import MIDDLE_X, WIDTH
from .lettering import word
from .scene import Scene
from .sprites import paint, panel

_MOST_IN_A_ROW = 12
_ROW_PITCH = 104  # shows the index of a card even when the one below it is raised
_RAISE = 16
_MARGIN = 14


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
