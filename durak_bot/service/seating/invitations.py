"""Sitting down by a link, at a table that has no group."""

from typing import NamedTuple

from durak_bot.table.lobby import join_as_guest
from durak_bot.table.phases import Table
from durak_bot.table.refusals import Refusal, Why
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Involvement

from .. import visits
from ..actions import action
from ..tickets import Ticket
from ..work import Work
from . import lobbies


class Arrival(NamedTuple):
    table: Table
    was_seated: bool  # before they opened the link


@action
async def accept(work: Work, actor: Actor, ticket: Ticket | None) -> Arrival:
    person = await visits.meet(work, actor)
    work.newcomers.clear()  # they have started the bot, whatever has become of the table
    if ticket is None or not ticket.is_genuine:
        raise Refusal(Why.FORGED_INVITATION)
    table = await work.table(ticket.table_id)
    if table.involvements().get(person.id) == Involvement.LIVE:
        return Arrival(table, was_seated=True)
    if not table.takes_guests:
        raise Refusal(Why.SPENT_INVITATION)
    await lobbies.require_free(work, None, person)
    joined = await lobbies.changed(work, join_as_guest(table.as_lobby(), person))
    return Arrival(joined, was_seated=False)
