"""Tables to draw screens from, without a bot."""

from durak_bot.chat.screens.hand import hand
from durak_bot.language.words import words_for
from durak_bot.service.presenting import table_view
from durak_bot.service.table import Ask, Table
from durak_bot.service.timing import Timing
from durak_bot.store.people import Person
from durak_bot.tableview import Status, Task

NAMES = ("Mum", "Dad", "Ira", "Oleg", "Nina", "Petro", "Anna", "Yuri")


def lobby_of(names, **fields):
    """A name of None seats a computer."""
    table = Table(**{"id": 1, "chat_id": -1, "title": "Family", **fields})
    for number, name in enumerate(names, 1):
        table.add_seat(*((None, "normal") if name is None else (Person(number, name),)))
    return table


def table_of(game, names=NAMES, **fields):
    status = Status.FINISHED if game.is_over else Status.PLAYING
    table = lobby_of(names[: game.players], game=game, rules=game.rules, status=status, **fields)
    task = Task.DEFEND if game.unbeaten and not game.taking else Task.THROW_IN
    for position in game.waiting_for:
        table.seats[position].ask = Ask(task if game.table else Task.LEAD, 1, 1, 0.0)
    return table


def seen(table, position=None):
    return table_view(table, Timing(), None if position is None else table.seats[position])


def hand_of(table, position, language="en"):
    return hand(words_for(language), seen(table, position))


def buttons(content):
    return [button for row in content.keyboard for button in row]


def labels(content, style):
    return [button.label for button in buttons(content) if button.style == style]
