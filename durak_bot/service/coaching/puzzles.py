"""The day's puzzle: who has solved it, and the groups that hear of that."""

from dataclasses import dataclass

from durak_bot.coach.puzzles import number_on
from durak_bot.store import puzzles, usage
from durak_bot.table.rights import Actor
from durak_bot.table.venue import Venue

from .. import locking
from ..actions import action
from ..clock import Clock
from ..scheduling import Job
from ..work import Work

DAYS_IN_GROUPS = 7


@dataclass(frozen=True)
class NameSolvers(Job):
    """A front end runs it, with `solvers`."""

    kind = "name-solvers"

    group_id: int
    number: int


def today(clock: Clock) -> int:
    """The same for everybody, so that they can talk about it. It changes at midnight UTC."""
    return number_on(usage.day_of(clock.now().wall))


def in_groups(clock: Clock) -> range:
    """The puzzles whose pictures still name their solvers."""
    return range(today(clock) - DAYS_IN_GROUPS + 1, today(clock) + 1)


@action
async def note_solved(work: Work, actor: Actor, number: int) -> None:
    person = await locking.lock_person(work, actor)
    if await puzzles.add_solved(work.connection, person.id, number, work.real_time):
        await retell(work, person.id, number)


@action
async def take_part(work: Work, actor: Actor, venue: Venue, number: int) -> None:
    """Nobody is named in a group unless they went to the puzzle from there."""
    person, connection = await locking.lock_person(work, actor), work.connection
    is_new = await puzzles.add_taker(connection, venue.group_id, number, person.id)
    if is_new and number in await puzzles.solved_by(connection, person.id):
        await work.defer(NameSolvers(venue.group_id, number))


@action
async def solvers(work: Work, venue: Venue, number: int) -> tuple[str | None, list[str]]:
    """With the group's language. Its lock keeps two tellings in the order of their reading."""
    chat = (await locking.lock_group(work, venue)).chat
    return chat.language, await puzzles.solvers(work.connection, venue.group_id, number)


async def retell(work: Work, person_id: int, only: int | None = None) -> None:
    """Have the pictures that may name this person brought up to date."""
    for group_id, number in await puzzles.taken_by(work.connection, person_id):
        if only in (None, number):
            await work.defer(NameSolvers(group_id, number))
