"""All that a person is in, and which of it waits for them."""

from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import Literal, NamedTuple

from durak_bot.store import Connection, tables, tournaments
from durak_bot.table import overlap
from durak_bot.table.kinds import Search
from durak_bot.table.phases import Table
from durak_bot.table.refusals import Refusal
from durak_bot.table.seats import Seat, Standing
from durak_bot.table.venue import Venue
from durak_bot.tournament.state import Attendance, Tournament

from . import queries
from .actions import Service

# The round that a person will be dealt, or what stands in the way: a check-in, another table, or
# a private chat that is not open.
Prospect = Literal["first", "next", "asked", "busy", "held"]


class State(IntEnum):
    """The most pressing first."""

    TURN = auto()
    AWAY = auto()
    WAITING = auto()  # for another player's move
    INVITED = auto()  # to a rematch
    SEARCH = auto()
    LOBBY = auto()
    OUT = auto()


class Entry(NamedTuple):
    state: State
    table: Table
    seat: Seat


@dataclass(frozen=True, slots=True)
class Agenda:
    entries: list[Entry]  # the most pressing first, and then the oldest
    tournaments: list[Tournament]  # in which a round is yet to be dealt to them, the soonest first

    @property
    def tables(self) -> list[Table]:
        return [entry.table for entry in self.entries]

    def tournament_in(self, venue: Venue | None) -> Tournament | None:
        """One that is planned for later stands in nobody's way."""
        here = (t for t in self.tournaments if venue and t.venue.group_id == venue.group_id)
        return max((t for t in here if t.is_at_hand), key=lambda t: t.round, default=None)

    def prospects(self, person_id: int) -> list[tuple[Tournament, Prospect]]:
        return [(each, self._prospect(each, person_id)) for each in self.tournaments]

    def _prospect(self, tournament: Tournament, person_id: int) -> Prospect:
        entrant = tournament.entrant_of(person_id)
        if entrant and entrant.person and not entrant.person.reachable:
            return "held"
        if entrant and entrant.attendance == Attendance.ASKED:
            return "asked"
        if tournament.is_at_hand:
            others = [table for table in self.commitments if table.id not in tournament.tables]
            try:
                overlap.require_room(others, tournament.venue, tournament.pace)
            except Refusal:
                return "busy"
        return "next" if tournament.round else "first"

    @property
    def commitments(self) -> list[Table]:
        """The tables at which the person sits in the lobby, or holds cards."""
        return [e.table for e in self.entries if e.state not in (State.INVITED, State.OUT)]


async def of(service: Service, person_id: int) -> Agenda:
    """The feed tells when to ask again: each `Change` names the people whom it concerns."""
    async with service.database.read() as connection:
        return await read(connection, person_id)


async def read(connection: Connection, person_id: int) -> Agenda:
    entered = [
        await tournaments.find(connection, tournament_id)
        for tournament_id in await tournaments.entered_by(connection, person_id)
    ]
    to_come = [each for each in entered if each and each.has_rounds_to_come]
    to_come.sort(key=lambda each: 0 if each.round else each.plan.starts_at or 0)
    return replace(await tables_alone(connection, person_id), tournaments=to_come)


async def tables_alone(connection: Connection, person_id: int) -> Agenda:
    """Far cheaper, for somebody who is in a large tournament."""
    table_ids = [seat.table_id for seat in await tables.open_of_person(connection, person_id)]
    found = (
        (table, table.seat_of(person_id))
        for table in await queries.still_open(connection, table_ids)
    )
    entries = [Entry(_state(table, seat), table, seat) for table, seat in found if seat]
    return Agenda(sorted(entries, key=lambda entry: entry.state), [])


def _state(table: Table, seat: Seat) -> State:
    if table.game is None:
        waiting = State.SEARCH if isinstance(table.kind, Search) else State.LOBBY
        return State.INVITED if seat.standing == Standing.INVITED else waiting
    if table.position(seat) in table.game.out:
        return State.OUT
    if seat.standing == Standing.AWAY:
        return State.AWAY
    return State.TURN if table.turn_of(seat) else State.WAITING
