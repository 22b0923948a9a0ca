"""Reviews: made on request, behind live play, and kept."""

import asyncio
from dataclasses import dataclass

from durak_bot.coach import Mistake, review
from durak_bot.computer import SearchUnavailable
from durak_bot.store import people, reviews
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor

from ..actions import Service, action
from ..scheduling import Job
from ..work import Work
from . import records
from .records import PastGame

REVIEWS_A_DAY = 30
MOST_WAITING = 10
_DAY = 24 * 3600.0
# One that is not made by then has been given up, and may be asked for again.
_LONGEST_WAIT = 300.0
_LOOK_SECONDS = 0.2


@dataclass(frozen=True)
class MakeReview(Job):
    """For a front end that will `wait_for` it."""

    kind = "make-review"

    table_id: int
    person_id: int


@action
async def ask(
    work: Work, actor: Actor, table_id: int, job: Job
) -> tuple[PastGame, list[Mistake] | None]:
    """Gives the review if it is kept. If not, `job` follows, to `search` for it and `keep` it."""
    connection, person_id, now = work.connection, actor.person.id, work.real_time
    await people.lock(connection, person_id)
    game = await records.read(connection, table_id, person_id)
    if (mistakes := await reviews.find(connection, person_id, table_id)) is not None:
        return game, mistakes
    waiting = await reviews.people_waiting(connection, now - _LONGEST_WAIT)
    if person_id in waiting:
        raise Refusal(Cause.REVIEW_UNDER_WAY)
    if await reviews.count_asked(connection, person_id, now - _DAY) >= REVIEWS_A_DAY:
        raise Refusal(Cause.REVIEW_LIMIT, most=REVIEWS_A_DAY)
    if len(waiting) >= MOST_WAITING:
        raise Refusal(Cause.COACH_BUSY)
    await reviews.add(connection, person_id, table_id, now)
    await work.defer(job)
    return game, None


async def kept(service: Service, person_id: int, table_id: int) -> list[Mistake]:
    async with service.database.read() as connection:
        return await reviews.find(connection, person_id, table_id) or []


async def is_asked_for(service: Service, person_id: int, table_id: int) -> bool:
    """And not yet made."""
    since = service.clock() - _LONGEST_WAIT
    async with service.database.read() as connection:
        return await reviews.is_waiting(connection, person_id, table_id, since)


async def wait_for(service: Service, person_id: int, table_id: int) -> list[Mistake]:
    """Any worker may be making it."""
    while True:
        is_waiting = await is_asked_for(service, person_id, table_id)
        async with service.database.read() as connection:
            mistakes = await reviews.find(connection, person_id, table_id)
        if mistakes is not None:
            return mistakes
        if not is_waiting:
            raise Refusal(Cause.COACH_BUSY)
        await asyncio.sleep(_LOOK_SECONDS)


async def make(service: Service, job: MakeReview) -> None:
    game = await records.past_game(service, job.table_id, job.person_id)
    await service.perform(keep(job.person_id, job.table_id, await search(service, game)))


async def search(service: Service, game: PastGame) -> list[Mistake] | None:
    """None if the search was busy or died."""
    position = game.table.position(game.seat)
    try:
        return await service.thinker.run_in_background(review, game.record, position, game.unasked)
    except SearchUnavailable:
        return None


@action
async def keep(work: Work, person_id: int, table_id: int, mistakes: list[Mistake] | None) -> bool:
    """Whether the person was still waiting. A search that failed does not count against them."""
    if mistakes is None:
        return await reviews.withdraw(work.connection, person_id, table_id)
    return await reviews.complete(work.connection, person_id, table_id, mistakes)
