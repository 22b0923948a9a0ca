"""The same company again."""

from collections.abc import Mapping
from dataclasses import replace

from .phases import Ended, Lobby, RematchCall, Status, Table
from .refusals import Cause, Refusal
from .rights import Actor, Via
from .seats import Person, Seat, Standing
from .verdict import fools_of, verdict


def require_right(game: Table, actor: Actor) -> None:
    """Anybody in its group may ask too. Word that somebody has left it does not always come."""
    seat = actor.seat_at(game)
    if seat is None and actor.via == Via.PRIVATE_CHAT:  # a last hand outlives an erasure
        raise Refusal(Cause.NOT_YOUR_TABLE)
    if game.venue:
        actor.require_member(game.venue, was_there=bool(seat and seat.is_still_around))
    if game.status != Status.FINISHED or not game.kind.has_rematch:
        raise Refusal(Cause.STALE)
    if game.venue is None and actor.person.id in game.barred:
        raise Refusal(Cause.BARRED)


def seats_for(old: Ended, asker: Person, via: Via, free: Mapping[int, Person]) -> list[Seat]:
    """The old seats in order, then those who booked one. The old players are only invited.

    `free` has the people who may be seated, as they are now.
    """
    seats: list[Seat] = []
    askers = Standing.on_sitting_down(asker, has_page=via == Via.PAGE)
    for before in old.seats:
        if before.level:
            seats.append(_carried_over(old, before, Seat(len(seats), level=before.level)))
        elif before.person and before.person.id == asker.id:
            seats.append(seat_for(asker, len(seats), askers, old))
        elif before.is_still_around and before.person and before.person.id in free:
            seats.append(seat_for(free[before.person.id], len(seats), Standing.INVITED, old))
    seated = {seat.person.id for seat in seats if seat.person}
    if asker.id not in seated:
        seats.append(seat_for(asker, len(seats), askers, old))
    for person_id in old.booked:
        has_room = len(seats) < old.rules.max_players
        if has_room and person_id in free and person_id not in (*seated, asker.id):
            person = free[person_id]
            seats.append(seat_for(person, len(seats), Standing.on_sitting_down(person), old))
    return seats


def seat_for(person: Person, key: int, standing: Standing, last_game: Ended | None) -> Seat:
    seat = Seat(key, person, standing=standing)
    before = last_game.seat_of(person.id) if last_game else None
    return _carried_over(last_game, before, seat) if last_game and before else seat


def with_call(old: Ended, rematch: Table) -> Ended:
    """The finished game, telling its players how its rematch stands."""
    accepted: list[int] = []
    awaited: list[int] = []
    for before in old.seats if isinstance(rematch, Lobby) else ():
        if before.person and (seat := rematch.seat_of(before.person.id)):
            (awaited if seat.standing == Standing.INVITED else accepted).append(before.key)
    if old.rematch is None and not awaited:
        return old
    since = old.rematch.since if old.rematch else old.version + 1
    asked = (*old.rematch.awaited, *old.rematch.declined) if old.rematch else ()
    still_in = {seat.person.id for seat in rematch.people if seat.person}
    declined = [
        s.key for s in old.seats if s.key in asked and s.person and s.person.id not in still_in
    ]
    call = RematchCall(
        since,
        tuple(accepted),
        tuple(awaited),
        () if rematch.game else tuple(declined),
        rematch.game is not None,
    )
    return replace(old, rematch=call)


def require_invitation(game: Table, actor: Actor) -> None:
    seat, call = actor.seat_at(game), game.rematch if isinstance(game, Ended) else None
    if not (seat and call and seat.key in call.awaited):
        raise Refusal(Cause.STALE)


def keeps_partners(old: Ended, seats: list[Seat]) -> bool:
    """If not, nobody has agreed to the new teams, and it is for the host to deal."""
    return not old.rules.teams or [s.person and s.person.id for s in seats] == [
        s.person and s.person.id for s in old.seats
    ]


def _carried_over(old: Ended, before: Seat, seat: Seat) -> Seat:
    position, fools = old.position(before), fools_of(verdict(old))
    return replace(
        seat,
        was_fool=fools == (position,),
        series_fools=before.series_fools + (position in fools),
    )
