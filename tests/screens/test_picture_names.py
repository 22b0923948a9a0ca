import pytest

from durak_bot.screens.picture import names
from durak_bot.screens.picture.names import fit_names, name_mask

WIDTH = 150


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Їжак Ґудзь", "Їжак Ґудзь"),
        ("Оксана 🌻", "Оксана"),
        ("李 Lee", "Lee"),
        ("𝓐𝓷𝓷𝓪", "Anna"),
        ("Jose\u0301", "José"),
        ("Q" + "\u0336" * 30, "Q"),
        ("a\u202eb\0\nc", "ab c"),
        ("\ud800x", "x"),
        ("李小龙", "#2"),
        ("👨‍👩‍👧", "#2"),
        ("\u3164", "#2"),
        ("", "#2"),
    ],
    ids=ascii,
)
def test_a_name_keeps_what_the_font_can_draw_or_becomes_a_seat_number(name, shown):
    assert fit_names(("Bob", name), WIDTH) == ("Bob", shown)


def test_a_long_name_is_cut_to_fit_its_plate():
    (name,) = fit_names(("Щ" * 64,), WIDTH)
    assert name.startswith("ЩЩЩ") and name.endswith("…")
    assert name_mask(name, WIDTH).width <= WIDTH


def test_names_that_end_up_equal_get_their_seat_numbers():
    assert fit_names(("Ann 🌻", "Bob", "Ann 🦊"), WIDTH) == ("Ann #1", "Bob", "Ann #3")


@pytest.mark.parametrize(
    "table", [("Ann", "Ann", "Ann #2"), ("#2", "李"), ("W" * 19 + "a", "W" * 19 + "b"), ("", "")]
)
def test_no_two_seats_are_ever_shown_alike(table):
    assert len(set(fit_names(table, WIDTH))) == len(table)


@pytest.mark.parametrize(("can_shape", "shown"), [(True, "שרה"), (False, "#1")])
def test_right_to_left_names_are_never_drawn_backwards(monkeypatch, can_shape, shown):
    monkeypatch.setattr(names.features, "check", lambda feature: can_shape)
    assert fit_names.__wrapped__(("שרה",), WIDTH) == (shown,)
