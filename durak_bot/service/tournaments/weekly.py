"""Opening next week's tournament, as its host would: every lock and ban holds."""

from durak_bot.store import tournaments
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor, Membership, Via
from durak_bot.tournament import planning

from .. import locking, queries, requests
from ..actions import Service, action
from ..work import Work
from .entering import require_right_to_open
from .locks import OpenNextWeek

RETRY_SECONDS = 600.0


async def open_next_week(service: Service, job: OpenNextWeek) -> None:
    last = await queries.tournament(service, job.tournament_id)
    host = None
    if last.host:
        host = await requests.with_membership(service, Actor(last.host, Via.GROUP_CHAT), last.venue)
    await service.perform(_open(job, host))


@action
async def _open(work: Work, job: OpenNextWeek, host: Actor | None) -> None:
    if (seen := await tournaments.find(work.connection, job.tournament_id)) is None:
        return
    place = await locking.lock_group(work, seen.venue)
    last = await work.tournaments.get(seen.id)
    if not planning.comes_again(last):
        return
    if host is None or last.host is None:
        await work.tournaments.save(last.with_plan(weeks_left=0))
        return
    if (
        membership := host.memberships.get(last.venue.group_id)
    ) is None or last.host.id != host.person.id:
        await work.defer(job)  # the group was upgraded meanwhile, or its host has gone
        return
    following = planning.next_week(last, work.now)
    try:
        host.require_member(last.venue, was_there=True)
        await require_right_to_open(work, host, place, following)
    except Refusal as refusal:
        if refusal.cause == Cause.MAINTENANCE or membership == Membership.UNCONFIRMED:
            await work.defer(job, RETRY_SECONDS)
        else:
            await work.tournaments.save(last.with_plan(weeks_left=0))
        return
    await work.tournaments.save(last.with_plan(weekly=None))
    standing = await work.tournaments.open_in(place.chat.id)
    is_doubled = any(t.plan.weekly == following.plan.weekly for t in standing)
    if not is_doubled:
        await work.tournaments.save(following)
