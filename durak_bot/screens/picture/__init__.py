"""A table, a chart or a podium as a picture, drawn 720 pixels wide to be read at half that."""

from io import BytesIO

from PIL import Image

from .chart import Chart, draw_chart
from .podium import Podium, draw_podium
from .scene import Labels, Layout, Scene
from .strip import draw_cards, draw_open, draw_strip
from .table import draw_table

__all__ = ["Chart", "Labels", "Layout", "Picture", "Podium", "Scene", "draw"]

Picture = Scene | Chart | Podium

_QUALITY_WITHOUT_CARDS = 85


def draw(scene: Picture) -> bytes:
    """A JPEG. A table has the hand below it, if the view is a player's."""
    if isinstance(scene, Chart):
        return _jpeg(draw_chart(scene), _QUALITY_WITHOUT_CARDS)
    if isinstance(scene, Podium):
        return _jpeg(draw_podium(scene), _QUALITY_WITHOUT_CARDS)
    layouts = {"table": draw_table, "strip": draw_strip, "cards": draw_cards, "open": draw_open}
    # Cards are all sharp edges: at a fixed quality, many of them would double the upload.
    faces = len(scene.view.hand) + len(scene.view.table_cards) + sum(map(len, scene.hands))
    return _jpeg(layouts[scene.layout](scene), max(28, 70 - 3 * faces // 2))


def _jpeg(canvas: Image.Image, quality: int) -> bytes:
    jpeg = BytesIO()
    canvas.save(jpeg, "JPEG", quality=quality)
    return jpeg.getvalue()
