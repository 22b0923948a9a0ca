"""What a lobby says of its seats."""

from durak_bot.language.words import Words
from durak_bot.table.seats import Standing
from durak_bot.table.view import SeatView, TableView

from .names import seat_names


def is_alone(table: TableView) -> bool:
    return table.is_private and table.is_solo


def lacks_opponent(table: TableView) -> bool:
    return table.is_for_two and len(table.seats) < table.most_seats


def seat_notes(words: Words, table: TableView, seat: SeatView) -> str:
    notes = {
        f"level-{seat.level}": seat.level is not None,
        "note-host": seat.is_host and not is_alone(table),
        "note-last-fool": seat.was_fool,
        f"note-{seat.standing}": seat.standing != Standing.SEATED,
    }
    return ", ".join(words.html(key) for key, applies in notes.items() if applies)


def team_warning(words: Words, table: TableView) -> str:
    is_uneven = table.rules.teams and not table.rules.seats(len(table.seats))
    return "⚠️ " + words.html("no-teams-uneven", count=len(table.seats)) if is_uneven else ""


def unconfirmed_names(words: Words, table: TableView) -> str:
    seats = zip(seat_names(words, table), table.seats, strict=True)
    return ", ".join(name for name, seat in seats if seat.standing != Standing.SEATED)
