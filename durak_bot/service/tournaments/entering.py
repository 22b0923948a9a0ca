"""Opening a tournament, entering and leaving it, changing its plan and ending it."""

from typing import NamedTuple

from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.venue import Venue
from durak_bot.tournament import entering
from durak_bot.tournament.state import Attendance, Tournament

from .. import visits
from ..actions import action
from ..people import calls
from ..seating import house_rules, lobbies, opening
from ..seating.house_rules import Changes
from ..work import Work


class Opened(NamedTuple):
    tournament: Tournament
    is_new: bool  # or else the group had one already


@action
async def open_tournament(
    work: Work, actor: Actor, venue: Venue, changes: Changes, rounds: int, wait: int
) -> Opened:
    """The opener enters it. The group does not remember these changes of rule."""
    person = await visits.meet(work, actor)
    place = await visits.enter_group(work, venue, venue.title)
    if standing := await work.tournaments.open_in(place.chat.id):
        return Opened(standing, is_new=False)
    opening.require_right_to_open(actor, place)
    await lobbies.require_welcome(work, place.venue, person)
    rules, pace = house_rules.combine(place.chat.rules, place.chat.pace, changes)
    rules, pace = entering.fit_rules(rules, pace, changes)
    here = Venue(place.chat.id, venue.topic_id)
    tournament = Tournament(
        venue=here, rules=rules, pace=pace, rounds=rounds, wait=wait, since=work.play_time
    )
    tournament = entering.enter(
        entering.planned(tournament, rounds, wait, work.play_time), person, work.play_time
    )
    await opening.adopt_language(work, place, person)
    tournament = await work.tournaments.save(tournament)
    await calls.begin(work, calls.CallPeople(place.chat.id, tournament_id=tournament.id))
    return Opened(tournament, is_new=True)


@action
async def enter(work: Work, actor: Actor, tournament_id: int) -> Tournament:
    """In private, only an entrant can come back."""
    person = await visits.meet(work, actor)
    tournament = await _reach(work, actor, tournament_id)
    entrant = tournament.entrant_of(person.id)
    if actor.venue is None and (entrant is None or entrant.attendance == Attendance.GONE):
        raise Refusal(Cause.ENTER_IN_GROUP)
    await lobbies.require_welcome(work, tournament.venue, person)
    return await work.tournaments.save(entering.enter(tournament, person, work.play_time))


@action
async def leave(work: Work, actor: Actor, tournament_id: int) -> Tournament:
    actor.require_name()
    tournament = await _reach(work, actor, tournament_id)
    return await work.tournaments.save(entering.leave(tournament, actor.person.id))


@action
async def plan(
    work: Work, actor: Actor, tournament_id: int, rounds: int | None = None, wait: int | None = None
) -> Tournament:
    old = await _reach(work, actor, tournament_id)
    entering.require_sign_up(old, actor)
    rounds, wait = old.rounds if rounds is None else rounds, old.wait if wait is None else wait
    return await work.tournaments.save(entering.planned(old, rounds, wait, work.play_time))


@action
async def check_right_to_end(work: Work, actor: Actor, tournament_id: int) -> Tournament:
    entering.require_right_to_end(tournament := await _reach(work, actor, tournament_id), actor)
    return tournament


@action
async def end(work: Work, actor: Actor, tournament_id: int) -> Tournament:
    entering.require_right_to_end(tournament := await _reach(work, actor, tournament_id), actor)
    return await work.tournaments.save(tournament.finished("stopped"))


async def _reach(work: Work, actor: Actor, tournament_id: int) -> Tournament:
    place = await visits.enter(work, actor)
    tournament = await work.tournaments.get(tournament_id)
    if place.venue and place.venue.group_id != tournament.venue.group_id:
        raise Refusal(Cause.STALE)
    return tournament
