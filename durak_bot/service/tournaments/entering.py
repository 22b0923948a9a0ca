"""Opening a tournament, entering and leaving it, changing its plan and ending it."""

from dataclasses import replace
from typing import NamedTuple

from durak_bot.store import tournaments
from durak_bot.table.house_rules import Changes, combine
from durak_bot.table.rights import Actor
from durak_bot.table.venue import Venue
from durak_bot.tournament import entering
from durak_bot.tournament.requests import Enter, StartTournament, TournamentRequest
from durak_bot.tournament.state import Tournament

from .. import locking
from ..actions import action
from ..people import calls
from ..seating import house_rules, lobbies, opening
from ..work import Work
from . import dealing


class Opened(NamedTuple):
    tournament: Tournament
    is_new: bool  # or else the group had one already


@action
async def open_tournament(
    work: Work, actor: Actor, venue: Venue, changes: Changes, rounds: int, wait: int
) -> Opened:
    """The opener enters it. The group does not remember these changes of rule."""
    actor.require_member(venue, was_there=False)
    person = await locking.lock_person(work, actor)
    place = await locking.lock_group(work, venue, venue.title)
    if standing := await work.tournaments.open_in(place.chat.id):
        return Opened(standing, is_new=False)
    opening.require_right_to_open(actor, place)
    await lobbies.require_welcome(work, place.venue, person)
    rules, pace = combine(place.chat.rules, place.chat.pace, changes)
    house_rules.require_unlocked(actor, place, rules, pace)
    rules = entering.fit_rules(rules, pace, changes)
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
    return await work.tournaments.save(request.apply(tournament, actor, work.play_time))
