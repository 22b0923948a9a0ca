from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image
from pydantic import TypeAdapter

from durak_bot.screens.picture import Chart, Picture, Podium, Scene, draw, palette
from durak_bot.screens.picture.chart import draw_chart, gridlines
from durak_bot.screens.picture.podium import draw_podium
from tests.screens.test_picture import BOARD, LABELS, NAMES

CHART = Chart((1500, 1516, 1498, 1531))
PODIUM = Podium(("Anna", "Борис", "Cy"), (9, 7, 2), (1, 2, 3), "Dan", "Durak of the evening")
MEDALS = (palette.GOLD, palette.MIST, palette.ATTACK)


def top_of(canvas, x, colours):
    return next(y for y in range(canvas.height) if canvas.getpixel((x, y)) in colours)


def step_tops(places):
    """From left to right."""
    canvas = draw_podium(replace(PODIUM, places=places, fool=None))
    return [top_of(canvas, x, MEDALS) for x in (136, 360, 584)]


@pytest.mark.parametrize("picture", [CHART, PODIUM, Scene(BOARD, NAMES[:4], LABELS)])
def test_a_stored_picture_comes_back_as_the_same_kind(picture):
    adapter = TypeAdapter(Picture)
    assert adapter.validate_json(adapter.dump_json(picture)) == picture


@pytest.mark.parametrize(
    "picture",
    [
        Chart((1500, 1500)),
        Chart((100, 9999) * 25),
        Podium(("🌻",), (0,), (1,), None, ""),
        Podium(("محمد", "שרה"), (3, -1), (1, 2), "שרה", "Дурак вечера"),
        Podium(("W" * 64,) * 3, (9999,) * 3, (1, 1, 1), "W" * 64, "Щ" * 24),
    ],
)
def test_extremes_make_small_jpegs(picture):
    jpeg = draw(picture)
    opened = Image.open(BytesIO(jpeg))
    assert (opened.format, opened.width) == ("JPEG", 720)
    assert len(jpeg) < 80_000


@pytest.mark.parametrize(
    ("ratings", "levels"),
    [
        ((1500, 1500), [1490, 1500, 1510]),
        ((1500, 1484), [1480, 1490, 1500]),
        ((1447, 1690, 1677), [1400, 1500, 1600, 1700]),
        ((100, 9999), [0, 5000, 10000]),
    ],
)
def test_a_few_round_gridlines_enclose_the_ratings(ratings, levels):
    assert list(gridlines(ratings)) == levels


def test_a_rising_rating_climbs_to_the_right():
    canvas = draw_chart(Chart((1400, 1500, 1600)))
    left, middle, right = (top_of(canvas, x, [palette.GOLD]) for x in (150, 330, 510))
    assert left > middle > right


def test_the_last_rating_is_written_beside_the_line():
    # On so wide a scale, both lines end at the same height.
    one, other = (draw_chart(Chart((100, last))) for last in (9001, 9002))
    plot, margin = (0, 0, 580, 320), (580, 0, 720, 320)
    assert one.crop(plot) == other.crop(plot)
    assert one.crop(margin) != other.crop(margin)


def test_the_winner_stands_highest_in_the_middle():
    second, first, third = step_tops((1, 2, 3))
    assert first < second < third


def test_those_who_share_a_place_share_its_step():
    tied = Podium(("Anna", "Bob", "Cy", "Dan"), (24, 24, 16, 16), (1, 1, 3, 3), None, "")

    for seat in range(4):
        names = tuple("Zoe" if i == seat else name for i, name in enumerate(tied.names))
        assert draw(replace(tied, names=names)) != draw(tied)
    assert draw(Podium(tuple("ABCDEFGH"), (24,) * 8, (1,) * 8, None, ""))


@pytest.mark.parametrize(
    "change",
    [
        {"names": ("Anna", "Борис", "Di")},
        {"points": (9, 7, 3)},
        {"fool": "Eve"},
        {"fool": None},
        {"fool_label": "Дурак вечера"},
    ],
)
def test_the_podium_shows_all_that_it_is_given(change):
    assert draw(replace(PODIUM, **change)) != draw(PODIUM)


def test_a_fool_whose_name_cannot_be_drawn_is_not_called_number_one():
    assert draw(replace(PODIUM, fool="🌻")) != draw(replace(PODIUM, fool="#1"))


def test_a_long_name_stays_on_the_fools_plate():
    edge = (0, 0, 56, 270)
    long = draw_podium(replace(PODIUM, fool="W" * 64, fool_label="Щ" * 24))
    assert long.crop(edge) == draw_podium(PODIUM).crop(edge)


def test_what_cannot_be_drawn_is_refused_when_it_is_made():
    with pytest.raises(ValueError, match="two ratings"):
        Chart((1500,))
    with pytest.raises(ValueError, match="each with points"):
        replace(PODIUM, points=(9, 7))
    with pytest.raises(ValueError, match="places 1 to 3"):
        replace(PODIUM, places=(0, 1, 2))
