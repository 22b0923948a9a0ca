"""What one person may be in at the same time. Every way of sitting down asks here.

A slow table goes with anything. So does a game against the computer, of which there is one.
In a group, a person has one quick table, or a place in a tournament that is under way.
Nobody is paired with a stranger beside a quick game among people.
"""

from collections.abc import Sequence

from .clock import Pace
from .phases import Table
from .refusals import Cause, Refusal
from .venue import Venue

TABLES_PER_PERSON = 20


def require_room(held: Sequence[Table], venue: Venue | None, pace: Pace) -> None:
    """`held` are the tables at which the person sits in the lobby, or holds cards."""
    if venue and not pace.is_long and any(is_quick_in(venue, table) for table in held):
        raise Refusal(Cause.ONE_SEAT)
    if len(held) >= TABLES_PER_PERSON:
        raise Refusal(Cause.PERSON_LIMIT, most=TABLES_PER_PERSON)


def is_quick_in(venue: Venue, table: Table) -> bool:
    return bool(table.venue and table.venue.group_id == venue.group_id and not table.pace.is_long)


def is_against_the_computer(table: Table) -> bool:
    return table.game is not None and table.is_solo and table.venue is None


def keeps_from_strangers(table: Table) -> bool:
    """Its deal ends a player's search, and they cannot begin another."""
    return table.game is not None and table.has_clock and not table.pace.is_long
