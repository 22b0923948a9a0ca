"""The same company again."""

from dataclasses import replace

from durak_bot.store import people
from durak_bot.table import starting
from durak_bot.table.phases import Ended, Status
from durak_bot.table.refusals import Refusal, Why
from durak_bot.table.rematch import seats_for
from durak_bot.table.rights import Actor
from durak_bot.table.venue import Origin

from .. import finding, visits
from ..actions import action
from ..work import Work
from . import lobbies, opening
from .opening import Opening


@action
async def rematch(work: Work, actor: Actor, table_id: int) -> Opening:
    """Put the actor in for the next game, opening its lobby if none is waiting."""
    person = await visits.meet(work, actor)
    place = await visits.enter(work, actor)
    # Read without its lock, which would come before its group's.
    old = visits.within_reach(await finding.read(work.connection, table_id), actor, place.venue)
    seat = actor.seat_at(old)
    # Whoever is gone may have left the group too, and can come back only from there.
    if old.venue and actor.venue is None and not (seat and seat.is_still_around):
        raise Refusal(Why.YOU_LEFT)
    if not isinstance(old, Ended) or old.status != Status.FINISHED:
        raise Refusal(Why.STALE)
    if old.venue:
        place = await visits.enter_group(work, old.venue)
    else:
        await work.table(old.id)  # with no group to lock, this keeps two askers in line

    if lobby := await place.lobby(work):
        opened = await opening.lead_to(work, lobby, person)
        return replace(opened, was_waiting=lobby.rematch_of != old.id)
    known = await people.find(work.connection, list(old.involvements()))
    seats = seats_for(old, person, known)
    table = starting.start(
        seats,
        place.chat.rules if len(seats) <= place.chat.rules.max_players else old.rules,
        place.chat.pace,
        await opening.admit(work, place, person),
        Origin.REMATCH,
        work.now,
        work.rng,
        host_key=next(seat.key for seat in seats if seat.person == person),
        rematch_of=old.id,
    )
    return Opening(await lobbies.store(work, table))
