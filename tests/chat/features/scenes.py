"""Screens drawn from tables made by hand, without a bot."""

from durak_bot.chat.features.hand import hand
from durak_bot.language.words import words_for
from durak_bot.table.view import table_view
from tests.table.tables import LIMITS


def seen(table, position=None):
    return table_view(table, LIMITS, None if position is None else table.seats[position])


def hand_of(table, position, language="en", choosing=None):
    return hand(words_for(language), seen(table, position), choosing)


def buttons(content):
    return [button for row in content.keyboard for button in row]


def labels(content, style):
    return [button.label for button in buttons(content) if button.style == style]
