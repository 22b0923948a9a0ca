"""The same company again."""

from collections.abc import Mapping
from dataclasses import replace

from .phases import Ended
from .seats import Person, Seat, Standing


def seats_for(old: Ended, asker: Person, known: Mapping[int, Person]) -> list[Seat]:
    """The old seats in order: the asker and the computers are in, and the others invited.

    `known` has the people as they are now.
    """
    seats: list[Seat] = []
    for position, before in enumerate(old.seats):
        person = known.get(before.person.id) if before.person and before.is_still_around else None
        if person or before.level:
            standing = Standing.INVITED if person else Standing.SEATED
            was_fool = old.outcome.fools == (position,)
            seats.append(Seat(len(seats), person, before.level, standing, was_fool))
    own = Seat(len(seats), asker, None, Standing.on_sitting_down(asker), old.was_fool(asker.id))
    for seat in seats:
        if seat.person and seat.person.id == asker.id:
            seats[seat.key] = replace(own, key=seat.key)
            return seats
    return [*seats, own]
