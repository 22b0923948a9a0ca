"""The table as a picture, drawn 720 pixels wide to be read at half that."""

from io import BytesIO

from PIL import Image

from .centre import draw_centre
from .felt import TABLE_HEIGHT, WIDTH, felt
from .hand import draw_hand, hand_height
from .open_hands import draw_open
from .palette import NIGHT
from .scene import Labels, Layout, Scene
from .seats import draw_seats
from .strip import draw_cards, draw_strip

__all__ = ["Labels", "Layout", "Scene", "draw"]


def draw(scene: Scene) -> bytes:
    """A JPEG of the table, and below it the hand if the view is a player's."""
    layouts = {"table": _draw_table, "strip": draw_strip, "cards": draw_cards, "open": draw_open}
    canvas = layouts[scene.layout](scene)
    jpeg = BytesIO()
    # Cards are all sharp edges: at a fixed quality, many of them would double the upload.
    faces = len(scene.view.hand) + len(scene.view.table_cards) + sum(map(len, scene.hands))
    canvas.save(jpeg, "JPEG", quality=max(28, 72 - 3 * faces // 2))
    return jpeg.getvalue()


def _draw_table(scene: Scene) -> Image.Image:
    canvas = Image.new("RGB", (WIDTH, TABLE_HEIGHT + hand_height(len(scene.view.hand))), NIGHT)
    canvas.paste(felt())
    draw_centre(canvas, scene)
    draw_seats(canvas, scene)
    draw_hand(canvas, scene, TABLE_HEIGHT)
    return canvas
