"""Reviews: made on request, behind live play, and kept."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from durak_bot.coach import Mistake, review
from durak_bot.computer import SearchUnavailable
from durak_bot.store import people, reviews
from durak_bot.table.refusals import Cause, Refusal

from ..actions import Service, action
from ..feed import Notice, ReviewMade
from ..scheduling import Job
from ..work import Work
from . import records
from .records import PastGame

REVIEWS_A_DAY = 30
MOST_WAITING = 10
_DAY = 24 * 3600.0
# One that is not made by then has been given up, and may be asked for again.
_LONGEST_WAIT = 300.0
# Word of a review that another worker made may be lost.
_LOOK_SECONDS = 5.0


@dataclass(frozen=True)
class MakeReview(Job):
    """A front end runs it, with `search` and `keep`."""

    kind = "make-review"

    table_id: int
    person_id: int
    language: str | None = None  # if it is to be sent to their chat


@action
async def ask(work: Work, job: MakeReview) -> tuple[PastGame, list[Mistake] | None]:
    """Gives the review if it is kept. If not, the job follows."""
    connection, person_id, now = work.connection, job.person_id, work.real_time
    await people.lock(connection, person_id)
    game = await records.read(connection, job.table_id, person_id)
    if (mistakes := await reviews.find(connection, person_id, job.table_id)) is not None:
        return game, mistakes
    waiting = await reviews.people_waiting(connection, now - _LONGEST_WAIT)
    if person_id in waiting:
        raise Refusal(Cause.REVIEW_UNDER_WAY)
    if await reviews.count_asked(connection, person_id, now - _DAY) >= REVIEWS_A_DAY:
        raise Refusal(Cause.REVIEW_LIMIT, most=REVIEWS_A_DAY)
    if len(waiting) >= MOST_WAITING:
        raise Refusal(Cause.COACH_BUSY)
    await reviews.add(connection, person_id, job.table_id, now)
    await work.defer(job)
    return game, None


async def kept(service: Service, person_id: int, table_id: int) -> list[Mistake] | None:
    async with service.database.read() as connection:
        return await reviews.find(connection, person_id, table_id)


async def wait_for(service: Service, person_id: int, table_id: int) -> list[Mistake]:
    """It asks for the review, unless that is under way. Any worker may make it."""
    made = asyncio.Event()

    def hear(notice: Notice) -> None:
        if isinstance(notice, ReviewMade) and notice == (person_id, table_id):
            made.set()

    async def is_under_way() -> bool:
        async with service.database.read() as connection:
            since = service.clock() - _LONGEST_WAIT
            return await reviews.is_waiting(connection, person_id, table_id, since)

    with service.notices.followed_by(hear):
        if not await is_under_way():
            await service.perform(ask(MakeReview(table_id, person_id)))
        while await is_under_way():
            with suppress(TimeoutError):
                await asyncio.wait_for(made.wait(), _LOOK_SECONDS)
            made.clear()
    if (mistakes := await kept(service, person_id, table_id)) is None:
        raise Refusal(Cause.COACH_BUSY)
    return mistakes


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
