"""A person's open tables and tournaments follow what is stored of them."""

from dataclasses import replace

from durak_bot.store import people, tables, tournaments
from durak_bot.table import departures, flow, starting
from durak_bot.table.phases import Lobby, Playing, Table
from durak_bot.table.seats import Person, Seat, Standing
from durak_bot.tournament import entering

from ..work import Work


async def update(work: Work, person: Person) -> None:
    await people.save(work.connection, person)
    for table, seat in await seats_of(work, person.id):
        has_blocked = bool(seat.person and seat.person.reachable) and not person.reachable
        seat = replace(seat, person=person)
        if isinstance(table, Lobby):
            if seat.standing != Standing.INVITED and (has_blocked or person.reachable):
                seat = replace(seat, standing=Standing.on_sitting_down(person))
            await work.save(starting.after_change(table.with_seat(seat), work.play_time, work.rng))
        elif isinstance(table, Playing):
            table = table.with_seat(seat)
            if not has_blocked or seat not in table.people_with_cards:
                await work.save(flow.advance(table, work.play_time, work.rng))
            else:
                await work.save(departures.vanish(table, person.id, work.play_time, work.rng))

    for tournament in await work.tournaments.of_person(person.id):
        if tournament.is_open:
            await work.tournaments.save(tournament)  # it shows who can be dealt to


async def withdraw(
    work: Work, person_id: int, group_id: int | None = None, *, erases: bool = False
) -> None:
    """From one group's tournament or from all. Only an erasure changes those that are over."""
    entered = await work.tournaments.of_person(person_id)
    if erases:
        await tournaments.give_alias(work.connection, person_id)
    for tournament in entered:
        if (tournament.is_open or erases) and group_id in (None, tournament.venue.group_id):
            await work.tournaments.save(entering.remove(tournament, person_id, erases=erases))


async def seats_of(
    work: Work, person_id: int, group_id: int | None = None
) -> list[tuple[Table, Seat]]:
    """The open tables that the person is at, in one group or anywhere, locked."""
    indexed = await tables.open_of_person(work.connection, person_id)
    table_ids = [seat.table_id for seat in indexed if group_id in (None, seat.group_id)]
    found = ((table, table.seat_of(person_id)) for table in await work.open_tables(table_ids))
    return [(table, seat) for table, seat in found if seat and seat.is_present]
