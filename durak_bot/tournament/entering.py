"""Opening a tournament, entering and leaving it, and who may run it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from durak_bot.rules import Rules
from durak_bot.table.clock import Pace
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person

from .planning import for_lack_of_people
from .state import MOST_ENTRANTS, Attendance, Entrant, Now, Stage, Tournament


def fit_rules(rules: Rules, pace: Pace, named: Mapping[str, Any]) -> Rules:
    """Tables of three have no teams, and an evening no days. A group's habit gives way."""
    if named.get("teams") or pace.is_long:
        raise Refusal(Cause.TOURNAMENT_RULES)
    return replace(rules, teams=False)


def enter(tournament: Tournament, person: Person, now: Now) -> Tournament:
    """It is also how to check in. A latecomer, or whoever comes back, plays from the next round."""
    tournament.require_open()
    entrant = tournament.entrant_of(person.id)
    if entrant and entrant.is_in:
        raise Refusal(Cause.ALREADY_ENTERED)
    if not tournament.has_rounds_to_come:
        raise Refusal(Cause.LAST_ROUND)
    if entrant:
        return tournament.with_entrant(
            replace(entrant, attendance=Attendance.IN, entered_at=now.wall)
        )
    if len(tournament.entrants) >= MOST_ENTRANTS:
        raise Refusal(Cause.TOURNAMENT_FULL, most=MOST_ENTRANTS)
    key = max((other.key for other in tournament.entrants), default=-1) + 1
    entrants = (*tournament.entrants, Entrant(key, person, entered_at=now.wall))
    since = now.play if tournament.stage == Stage.SIGN_UP else tournament.since
    return replace(tournament, entrants=entrants, since=since)


def leave(tournament: Tournament, person_id: int) -> Tournament:
    """From the next round. A game that they are in is theirs to finish or give up."""
    tournament.require_open()
    entrant = tournament.entrant_of(person_id)
    if entrant is None or not entrant.is_expected:
        raise Refusal(Cause.NOT_ENTERED)
    if not tournament.has_rounds_to_come:
        raise Refusal(Cause.LAST_ROUND)
    return _without(tournament, replace(entrant, attendance=Attendance.LEFT))


def remove(tournament: Tournament, person_id: int, *, erases: bool = False) -> Tournament:
    """The person has left the group, is banned or is erased."""
    if (entrant := tournament.entrant_of(person_id)) is None:
        return tournament
    person = None if erases else entrant.person
    return _without(tournament, replace(entrant, person=person, attendance=Attendance.GONE))


def without_no_shows(tournament: Tournament) -> Tournament:
    """They may still come late, like anybody."""
    for entrant in tournament.entrants:
        if entrant.attendance == Attendance.ASKED:
            tournament = _without(tournament, replace(entrant, attendance=Attendance.LEFT))
    return tournament


def require_sign_up(tournament: Tournament, actor: Actor) -> None:
    """It has yet to begin, and the actor is its host or an admin."""
    tournament.require_open()
    if tournament.stage != Stage.SIGN_UP:
        raise Refusal(Cause.TOURNAMENT_BEGUN)
    if (host := tournament.host) is None or host.id != actor.person.id:
        actor.require_admin(tournament.venue, Cause.TOURNAMENT_HOST, host=host.name if host else "")


def require_right_to_end(tournament: Tournament, actor: Actor) -> None:
    """Once it has begun its host is only a player, who might like the standings as they are."""
    tournament.require_open()
    if tournament.stage == Stage.SIGN_UP:
        require_sign_up(tournament, actor)
    else:
        actor.require_admin(tournament.venue, Cause.ADMINS_ONLY)


def require_reach(tournament: Tournament, actor: Actor) -> None:
    entrant = tournament.entrant_of(actor.person.id)
    was_there = entrant is not None and entrant.attendance != Attendance.GONE
    actor.require_member(tournament.venue, was_there)


def _without(tournament: Tournament, entrant: Entrant) -> Tournament:
    """Whoever has played stays in the standings: leaving undoes no loss."""
    still_hosts = tournament.plan.weekly is not None and entrant.person == tournament.host
    if entrant.games or entrant.table_id or (still_hosts and entrant.attendance != Attendance.GONE):
        return tournament.with_entrant(entrant)
    others = tuple(other for other in tournament.entrants if other.key != entrant.key)
    tournament = replace(tournament, entrants=others)
    return for_lack_of_people(tournament, 0) if tournament.is_open and not others else tournament
