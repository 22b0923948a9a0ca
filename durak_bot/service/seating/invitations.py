"""Tables for friends without a group, who sit down by a link."""

from dataclasses import dataclass
from typing import NamedTuple

from durak_bot.table import starting
from durak_bot.table.lobby import join_as_guest
from durak_bot.table.phases import Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor, Via
from durak_bot.table.seats import Involvement, Seat
from durak_bot.table.venue import Origin

from .. import locking
from ..actions import action
from ..scheduling import Job
from ..tickets import Ticket
from ..work import Work
from . import lobbies


@dataclass(frozen=True)
class TellOfGuest(Job):
    """A front end runs it, to bring the host back however old the link is."""

    kind = "tell-of-guest"

    table_id: int


class Visit(NamedTuple):
    table: Table
    was_seated: bool  # already


@action
async def open_lobby(work: Work, actor: Actor) -> Visit:
    """With no computer. It waits beside whatever the actor plays meanwhile."""
    person = await locking.lock_person(work, actor)
    place = await locking.lock_chat(work, actor, None)
    if lobby := await place.lobby(work, Origin.INVITATION):
        return Visit(lobby, was_seated=True)
    rules, pace = place.chat.rules, place.chat.pace
    await lobbies.require_free(work, None, pace, person)
    table = starting.start(
        [Seat(0, person)], rules, pace, None, Origin.INVITATION, work.play_time, work.rng
    )
    return Visit(await work.save(table), was_seated=False)


@action
async def accept(work: Work, actor: Actor, ticket: Ticket | None) -> Visit:
    person = await locking.lock_person(work, actor)
    work.newcomers.clear()  # they have started the bot, whatever has become of the table
    if ticket is None or not ticket.is_genuine:
        raise Refusal(Cause.FORGED_INVITATION)
    table = await work.table(ticket.table_id)
    if table.involvements().get(person.id) == Involvement.LIVE:
        return Visit(table, was_seated=True)
    if not table.takes_guests:
        raise Refusal(Cause.SPENT_INVITATION)
    await lobbies.require_free(work, None, table.pace, person)
    joined = join_as_guest(table.as_lobby(), person, has_page=actor.via == Via.PAGE)
    await work.defer(TellOfGuest(table.id))
    return Visit(await lobbies.changed(work, joined), was_seated=False)
