"""Games that are over.

They are read without a lock. A rematch needs its group's lock, which a tap in the group takes
first and a tap in private only after reading the game: with both locks, two taps would deadlock.
"""

from durak_bot.store import tables

from .codec import decode
from .refusal import Refusal
from .table import Table
from .work import Work


async def read(work: Work, table_id: int) -> Table:
    if (row := await tables.find(work.connection, table_id)) is None:
        raise Refusal("table-ended")
    return decode(row)


def was_fool(table: Table, person_id: int) -> bool:
    """Whether the person's seat was the game's one fool, even if they had left it."""
    seat = table.seat_of(person_id)
    return bool(seat and table.game and table.game.fools == (table.position(seat),))
