"""The computer's moves. A search runs between two actions, and so holds no lock."""

from durak_bot.computer import SEARCHING_LEVELS, Level
from durak_bot.rules import Move, View, view
from durak_bot.table import flow
from durak_bot.table.phases import Playing

from ..actions import action
from ..work import Work


@action
async def move_or_ask(work: Work, table_id: int) -> tuple[View, Level] | None:
    """Make the move that is due, or return what to search."""
    table = await work.table(table_id)
    if not work.is_computer_due(table_id):
        return None
    if not isinstance(table, Playing) or (position := flow.waiting_computer(table)) is None:
        await work.save(table)  # which drops the deadline
    elif (level := table.seats[position].level) and level in SEARCHING_LEVELS:
        return view(table.game, position), level
    else:
        move = flow.quick_move(table, position, work.rng)
        await work.save(flow.play(table, position, move, work.play_time, work.rng))
    return None


@action
async def move_as_searched(work: Work, table_id: int, seen: View, move: Move) -> None:
    """A move for a position that has passed is dropped."""
    table = (await work.table(table_id)).as_playing()
    if seen.seat is not None and view(table.game, seen.seat) == seen and not table.is_paused:
        await work.save(flow.play(table, seen.seat, move, work.play_time, work.rng))
