from dataclasses import replace

import pytest

from durak_bot.language.words import words_for
from durak_bot.sandbox.markup import parse
from durak_bot.screens.names import NAME_LENGTH, inert, seat_names, tidy, told_apart
from durak_bot.screens.picture.names import fit_names
from tests.chat.features.scenes import seen
from tests.table.tables import lobby_of

EN = words_for("en")


@pytest.mark.parametrize(
    "name", ["", " \n", "\u3164", "\u2800\u200b", "\u202e", "\u0301\u200d", "🛡️"]
)
def test_a_name_with_nothing_to_see_gets_a_stand_in(name):
    assert told_apart(EN, [name, "Ira"]) == ["Player", "Ira"]


def test_a_name_is_one_short_line_without_piled_up_accents():
    assert tidy("Ira\nis\tthe durak") == "Ira is the du…"
    assert len(tidy("W" * 64)) == NAME_LENGTH
    assert tidy("I" + "\u0301" * 50 + "ra") == "I\u0301\u0301ra"


def test_a_name_cannot_wear_the_marks_of_the_game():
    assert tidy("👉🛡 Ira 🤖💤") == "Ira"


@pytest.mark.parametrize(
    "twin", ["Ira", "IRA", "Ｉra", "Ira\u200b", "I\u200dra", "⚔️ Ira", "Ira\ufe0f"]
)
def test_names_that_look_alike_are_numbered(twin):
    first, second, third = told_apart(EN, ["Ira", twin, "Dad"])
    assert (first, second[-4:], third) == ("Ira (1)", " (2)", "Dad")


def test_nobody_can_pass_for_the_reader_or_for_a_numbered_twin():
    assert told_apart(EN, ["You", "Ira", "Ira", "Ira (1)"]) == [
        "You (1)",
        "Ira (2)",
        "Ira (3)",
        "Ira (1)",
    ]


def test_a_number_stays_with_its_seat_when_seats_are_swapped():
    table = lobby_of(["Mum", None, None])
    table = replace(table, seats=table.seats[::-1])
    assert seat_names(EN, seen(table)) == ["🤖\u00a0Bot (2)", "🤖\u00a0Bot (1)", "Mum"]


def test_a_picture_numbers_long_namesakes_as_the_text_does():
    names = told_apart(EN, ["Mum", "Alexandra-Maria", "Alexandra-Maria"])
    assert [name[-4:] for name in fit_names(tuple(names), 150)] == ["Mum", " (1)", " (2)"]


def test_a_right_to_left_name_is_kept_from_turning_its_line():
    assert inert(tidy("\u202eשרה")) == "\u200e\u2068שרה\u2069\u200e"


@pytest.mark.parametrize("name", ["/stop", "@everyone", "evil.com", "tg://x"])
def test_a_name_does_not_become_a_command_or_a_link(name):
    shown = inert(name)
    assert name not in shown and shown.replace("\u2060", "") == name
    assert parse(shown)[1] == ()


@pytest.mark.parametrize("name", ["<@someone", "(@someone", "<#tag", "(/stop"])
def test_no_sign_before_it_lets_a_name_become_a_mention_a_tag_or_a_command(name):
    assert inert(name) == f"{name[:2]}\u2060{name[2:]}"
