"""A person's own tables, as a list."""

from collections.abc import Sequence

from durak_bot.language.words import Words, escape
from durak_bot.screens.names import seat_names, title
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from .. import buttons
from ..content import Content, button, in_rows, keyboard, link, paragraphs, start_url

GAMES_LINK = "games"
NAMES_LISTED = 3
# In the order of the list.
_STATES = ("turn", "away", "waiting", "lobby", "group", "out")


def games(words: Words, tables: Sequence[TableView], person_id: int) -> Content:
    """Each table as that person sees it. Those that wait for them come first."""
    ordered = sorted(tables, key=lambda table: _STATES.index(_state(table, person_id)))
    lines, keys = [], []
    for number, table in enumerate(ordered, 1):
        state = words.html("games-state", state=_state(table, person_id))
        lines.append(f"{number}. {escape(_company(words, table, person_id))} · {state}")
        if table.game or table.is_private:  # a group's lobby is in the group
            keys.append(button(str(number), buttons.UseTool(table.id, "show")))
    close = button(words.plain("close"), buttons.Dismiss())
    text = paragraphs(words.html("games-heading"), lines, words.html("games-how") if keys else "")
    return Content(text, keyboard(*in_rows(keys, 5), [close]))


def in_private(words: Words, bot: str) -> Content:
    """For a group, which must not learn where else somebody plays."""
    my_games = link(words.plain("my-games"), start_url(bot, GAMES_LINK))
    return Content(words.html("games-in-private"), keyboard([my_games]))


def _state(table: TableView, person_id: int) -> str:
    position = next(i for i, seat in enumerate(table.seats) if seat.person_id == person_id)
    if table.game is None:
        return "lobby" if table.is_private else "group"
    if position in table.game.out:
        return "out"
    if table.seats[position].standing == Standing.AWAY:
        return "away"
    return "turn" if table.task else "waiting"


def _company(words: Words, table: TableView, person_id: int) -> str:
    seats = zip(seat_names(words, table), table.seats, strict=True)
    others = [name for name, seat in seats if seat.person_id != person_id]
    names = ", ".join(others[:NAMES_LISTED]) + ("…" if len(others) > NAMES_LISTED else "")
    return ": ".join(filter(None, (title(table), names))) or words.plain("you")
