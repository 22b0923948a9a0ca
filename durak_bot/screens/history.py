"""Past games and records, in a line each."""

import time

from durak_bot.language.words import Words
from durak_bot.table.rating import HeadToHead
from durak_bot.table.view import TableView

from .names import company, heading


def how_it_ended(table: TableView) -> str:
    """For its reader: "fool", "safe", "draw" or "uncounted"."""
    placing = next(seat.placing for seat in table.seats if seat.key == table.own_key)
    if placing is None or not placing.is_tallied:
        return "uncounted"
    return "fool" if placing.is_fool else "safe" if table.fools else "draw"


def where_and_when(words: Words, table: TableView, day: int | None) -> str:
    date = "" if day is None else time.strftime("%d.%m", time.gmtime(day * 24 * 3600))
    return " · ".join(filter(None, (date, heading(words, table), company(words, table))))


def record_line(words: Words, record: HeadToHead) -> str:
    return words.plain("head-to-head", games=record.games, ahead=record.ahead, behind=record.behind)
