"""Opening a tournament, entering and leaving it, changing its plan and ending it."""

from dataclasses import replace
from typing import NamedTuple

from durak_bot import local_time
from durak_bot.local_time import Day
from durak_bot.store import tournaments
from durak_bot.table.house_rules import Changes, combine
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.venue import Venue
from durak_bot.tournament import entering, planning
from durak_bot.tournament.requests import Enter, StartTournament, TournamentRequest
from durak_bot.tournament.state import DAYS_AHEAD, Now, Tournament

from .. import locking
from ..actions import Action, action
from ..locking import LockedChat
from ..people import calls
from ..seating import house_rules, lobbies, opening
from ..work import Work
from . import dealing

MOST_PLANNED = 5


class When(NamedTuple):
    """As it was typed. With neither a wait nor a time, its host starts it."""

    wait: int = 0
    day: Day | None = None
    minute: int | None = None
    is_weekly: bool = False

    @property
    def needs_zone(self) -> bool:
        return self.minute is not None or (self.is_weekly and self.wait > 0)


class Opened(NamedTuple):
    tournament: Tournament
    is_new: bool  # or else the group had one for about that time already
    oddity: str | None = None  # of a time that a change of summer time skips or repeats


@action
async def open_tournament(
    work: Work, actor: Actor, venue: Venue, changes: Changes, rounds: int, when: When
) -> Opened:
    """The opener enters it. The group does not remember these changes of rule."""
    actor.require_member(venue, was_there=False)
    person = await locking.lock_person(work, actor)
    place = await locking.lock_group(work, venue, venue.title)
    rules, pace = combine(place.chat.rules, place.chat.pace, changes)
    here, now = Venue(place.chat.id, venue.topic_id), work.now
    draft = Tournament(
        venue=here,
        rules=rules,
        pace=pace,
        rounds=rounds,
        wait=0,
        zone=place.chat.zone,
        since=now.play,
    )
    draft, oddity = _timed(planning.with_rounds(draft, rounds, now), when, now)
    standing = await work.tournaments.open_in(place.chat.id)
    if same := [other for other in standing if planning.clashes(draft, other, now)]:
        return Opened(same[0], is_new=False)
    if draft.plan.starts_at and sum(not t.is_at_hand for t in standing) >= MOST_PLANNED:
        raise Refusal(Cause.TOURNAMENTS_PLANNED, most=MOST_PLANNED)
    await require_right_to_open(work, actor, place, draft)
    draft = replace(draft, rules=entering.fit_rules(rules, pace, changes))
    await opening.adopt_language(work, place, person)
    tournament = await work.tournaments.save(entering.enter(draft, person, now))
    if planning.start_of(tournament, now) <= now.wall + planning.LONG_BEFORE:  # or at its check-in
        await calls.begin(work, calls.CallPeople(place.chat.id, tournament_id=tournament.id))
    return Opened(tournament, True, oddity)


@action
async def give_first_zone(work: Work, actor: Actor, venue: Venue, zone: str) -> None:
    """It takes only the right to open a tournament. To change it later is to change a setting."""
    place = await locking.lock_group(work, venue)
    opening.require_right_to_open(actor, place)
    if place.chat.zone is None:
        await house_rules.store_zone(work, place.chat, zone)


@action
async def open_in_zone(
    work: Work, actor: Actor, venue: Venue, zone: str, opened: Action[Opened]
) -> Opened:
    await locking.lock_person(work, actor)
    await give_first_zone(actor, venue, zone)(work)
    return await opened(work)


async def require_right_to_open(
    work: Work, actor: Actor, place: LockedChat, tournament: Tournament
) -> None:
    opening.require_right_to_open(actor, place)
    # A group's habit of teams gives way in any tournament, and so is no change of rule.
    rules = replace(tournament.rules, teams=tournament.rules.teams or place.chat.rules.teams)
    house_rules.require_unlocked(actor, place, rules, tournament.pace)
    await lobbies.require_welcome(work, place.venue, actor.person)


def _timed(draft: Tournament, when: When, now: Now) -> tuple[Tournament, str | None]:
    if when.minute is None:
        return planning.with_repeat(planning.with_wait(draft, when.wait, now), when.is_weekly), None
    try:
        day = when.day or Day("ahead", 0)
        at, oddity = local_time.reading(draft.zone or local_time.UTC, day, when.minute, now.wall)
    except (ValueError, OverflowError):
        raise Refusal(Cause.TIME_TOO_FAR, most=DAYS_AHEAD) from None
    return planning.with_repeat(planning.with_start(draft, at, now), when.is_weekly), oddity


@action
async def submit(work: Work, actor: Actor, request: TournamentRequest) -> Tournament:
    if isinstance(request, StartTournament):
        return await dealing.start(work, actor, request)
    if isinstance(request, Enter):
        actor = replace(actor, person=await locking.lock_person(work, actor))
    if seen := await tournaments.find(work.connection, request.tournament_id):
        await locking.lock_chat(work, actor, seen.venue)
    tournament = await work.tournaments.get(request.tournament_id)
    entering.require_reach(tournament, actor)
    if isinstance(request, Enter):
        await lobbies.require_welcome(work, tournament.venue, actor.person)
    return await work.tournaments.save(request.apply(tournament, actor, work.now))
