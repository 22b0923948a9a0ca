"""A person goes: out of reach, out of a group, or out of the database."""

from dataclasses import dataclass, replace

from durak_bot.store import calls, erasure, people, tables
from durak_bot.table import departures
from durak_bot.table.phases import Table
from durak_bot.table.rights import Actor
from durak_bot.table.venue import Venue

from .. import locking
from ..actions import Service, action
from ..coaching import puzzles
from ..pruning import Scrub
from ..scheduling import Job
from ..work import Work
from . import persons

# Few enough that other people's moves hardly wait for them.
PAST_GAMES_AT_ONCE = 10
# By then the replies and edits that still held the name have mostly gone out.
SCRUB_AFTER_SECONDS = 2.0


@action
async def lose(work: Work, person_id: int) -> None:
    """The person blocked the bot, or their account is gone."""
    person = await people.lock(work.connection, person_id)
    if person and person.reachable:
        await persons.update(work, replace(person, reachable=False))


@action
async def leave_group(work: Work, person_id: int, venue: Venue) -> None:
    """Past games are marked too: their rematch would let a banned person post in the group."""
    group_id = (await locking.lock_group(work, venue)).chat.id
    await _leave_tables(work, ReviseSeats(person_id, group_id))
    await persons.withdraw(work, person_id, group_id)
    await calls.remove(work.connection, group_id, person_id)


@action
async def forget(work: Work, actor: Actor) -> None:
    """Erase a person. Their seats stay in other people's games, without a name."""
    person_id = actor.person.id
    await people.lock(work.connection, person_id)
    await _leave_tables(work, ReviseSeats(person_id, None))
    await persons.withdraw(work, person_id, erases=True)
    await puzzles.retell(work, person_id)
    await erasure.erase(work.connection, person_id)


@dataclass(frozen=True)
class ReviseSeats(Job):
    """Marks a person's past seats in a group as left or, with no group, erases them from all."""

    kind = "revise-seats"

    person_id: int
    group_id: int | None
    below: int | None = None  # the tables from this id up are done

    def revised(self, table: Table) -> Table:
        revise = departures.erase if self.group_id is None else departures.left_group
        return revise(table, self.person_id)


async def revise_more(service: Service, job: ReviseSeats) -> None:
    await service.perform(lambda work: _revise_past(work, job))


async def _leave_tables(work: Work, job: ReviseSeats) -> None:
    for table, seat in await persons.seats_of(work, job.person_id, job.group_id):
        if seat in table.people_with_cards:
            # Saved while the seat has its name, so that a forfeit is counted.
            table = await work.save(
                departures.vanish(table, job.person_id, work.play_time, work.rng)
            )
        await _revise(work, job, table)
    await _revise_past(work, job)


async def _revise_past(work: Work, job: ReviseSeats) -> None:
    table_ids = await tables.past_of_person(
        work.connection, job.person_id, job.group_id, job.below, PAST_GAMES_AT_ONCE
    )
    for table in await work.tables(table_ids):
        await _revise(work, job, table)
    if job.group_id is None:
        # Tables that cannot be read are not revised above.
        await tables.unindex(work.connection, job.person_id, table_ids)
    if len(table_ids) == PAST_GAMES_AT_ONCE:
        await work.defer(replace(job, below=min(table_ids)))
    elif job.group_id is None:
        await work.defer(Scrub(), SCRUB_AFTER_SECONDS)


async def _revise(work: Work, job: ReviseSeats, table: Table) -> None:
    if (revised := job.revised(table)) != table:
        await work.save(revised)
