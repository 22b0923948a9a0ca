"""Views of a table, which hold no card that their viewer cannot know."""

from durak_bot.rules import parse_card, view
from durak_bot.tableview import SeatView, TableView

from .table import Seat, Table
from .timing import Timing


def table_view(table: Table, timing: Timing, viewer: Seat | None = None) -> TableView:
    """The table as `viewer` sees it; without one, as the group does."""
    position = table.position(viewer) if viewer else None
    host = table.host
    return TableView(
        id=table.id,
        title=table.title,
        is_private=table.is_private,
        status=table.status,
        closure=table.closure,
        rules=table.rules,
        limits=timing.limits(table.pace),
        has_clock=table.has_clock,
        page=table.page,
        deals_by_itself=table.deals_by_itself,
        seats=tuple(_seat_view(table, seat, seat is host) for seat in table.seats),
        game=view(table.game, position) if table.game else None,
        events=tuple(table.events),
        last_bout=table.last_bout,
        is_paused=table.is_paused,
        task=viewer.ask.task if viewer and viewer.ask else None,
        choosing=parse_card(viewer.choosing) if viewer and viewer.choosing else None,
        pictures=bool(viewer and viewer.person and viewer.person.pictures),
    )


def _seat_view(table: Table, seat: Seat, is_host: bool) -> SeatView:
    return SeatView(
        key=seat.key,
        person_id=seat.person.id if seat.person else None,
        name=seat.person.name if seat.person else "",
        level=seat.level,
        standing=seat.standing,
        is_host=is_host,
        was_fool=seat.was_fool,
        wants_stop=table.wants_stop(seat),
        tally=seat.tally,
    )
