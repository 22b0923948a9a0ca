import pytest

from durak_bot.live.causes import LiveCause
from durak_bot.live.init_data import signed_person
from durak_bot.sandbox import mini_apps
from durak_bot.service.tickets import Tickets
from tests.table.tables import refusal

TOKEN, SIGNED_AT = "1:example", 1_800_000_000
# Signed by other code than the bot's or the sandbox's.
EXAMPLE = (
    "user=%7B%22id%22%3A42%2C%22first_name%22%3A%22%D0%9E%D0%BB%D1%8F%20A%5C%2FB%2B%22%2C"
    "%22language_code%22%3A%22uk%22%7D&auth_date=1800000000&signature=c2FtcGxl"
    "&hash=5f7d34f0bb1e5292e139dfa98119a33a7f1ab4992f0971808c36ceec6d7e164b"
)


def test_signed_data_names_its_person():
    person = signed_person(EXAMPLE, TOKEN, SIGNED_AT)
    assert (person.id, person.name, person.speaks) == (42, "Оля A/B+", "uk")


@pytest.mark.parametrize(
    "data",
    [
        "",
        "hash=",
        "hash=é",
        EXAMPLE.replace("%3A42", "%3A43"),
        EXAMPLE.replace("&signature=c2FtcGxl", ""),
        EXAMPLE + "&start_param=",
        EXAMPLE + "&user=%7B%22id%22%3A43%7D",
        mini_apps.init_data("2:another", {"id": 42}, SIGNED_AT),
        mini_apps.init_data(TOKEN, {"first_name": "No id"}, SIGNED_AT),
    ],
)
def test_data_that_is_missing_altered_or_another_bots_is_refused(data):
    assert refusal(signed_person, data, TOKEN, 0) == LiveCause.NOT_SIGNED


def test_old_data_is_refused():
    assert refusal(signed_person, EXAMPLE, TOKEN, SIGNED_AT + 1) == LiveCause.SIGNED_LONG_AGO


def test_a_ticket_holds_for_one_table_of_one_bot():
    tickets = Tickets(TOKEN)
    seventh = tickets.issue("watch", 7)
    assert tickets.read("watch", seventh) == (7, True)
    assert tickets.read("watch", "8" + seventh[1:]) == (8, False)
    assert Tickets("2:another").read("watch", seventh) == (7, False)
    assert tickets.read("watch", "7") is None
