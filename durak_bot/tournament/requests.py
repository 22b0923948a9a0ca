"""All that a person can ask for in a tournament, and which of it is on offer."""

from contextlib import suppress

from durak_bot.table.clock import PlayTime
from durak_bot.table.offers import PASSER_BY
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import Request
from durak_bot.table.rights import Actor, Membership

from . import entering
from .state import FEWEST_ENTRANTS, Tournament

# The plans that are offered. A command can name others.
ROUNDS, WAITS = (1, 2, 3, 4, 5), (0, 600, 1800, 3600)


class OpenTournament(Request, verb="tournament"): ...


class TournamentRequest(Request):
    tournament_id: int

    def apply(self, tournament: Tournament, actor: Actor, now: PlayTime) -> Tournament:
        """Raises the Refusal."""
        raise NotImplementedError


class Enter(TournamentRequest, verb="enter"):
    def apply(self, tournament: Tournament, actor: Actor, now: PlayTime) -> Tournament:
        return entering.enter(tournament, actor.person, now)


class Withdraw(TournamentRequest, verb="withdraw"):
    def apply(self, tournament: Tournament, actor: Actor, now: PlayTime) -> Tournament:
        actor.require_name()
        return entering.leave(tournament, actor.person.id)


class SetRounds(TournamentRequest, verb="rounds"):
    rounds: int

    def apply(self, tournament: Tournament, actor: Actor, now: PlayTime) -> Tournament:
        entering.require_sign_up(tournament, actor)
        return entering.planned(tournament, self.rounds, tournament.wait, now)


class SetWait(TournamentRequest, verb="wait"):
    seconds: int

    def apply(self, tournament: Tournament, actor: Actor, now: PlayTime) -> Tournament:
        entering.require_sign_up(tournament, actor)
        return entering.planned(tournament, tournament.rounds, self.seconds, now)


class StartTournament(TournamentRequest, verb="start"):
    def apply(self, tournament: Tournament, actor: Actor, now: PlayTime) -> Tournament:
        """The service deals the round, to those who are not at another table."""
        entering.require_sign_up(tournament, actor)
        require_enough(sum(bool(e.person and e.person.reachable) for e in tournament.attending))
        return tournament


class EndTournament(TournamentRequest, verb="end"):
    def apply(self, tournament: Tournament, actor: Actor, now: PlayTime) -> Tournament:
        entering.require_right_to_end(tournament, actor)
        return tournament.finished("stopped")


def require_enough(ready: int) -> None:
    if ready < FEWEST_ENTRANTS:
        raise Refusal(Cause.TOURNAMENT_TOO_FEW, count=ready, most=FEWEST_ENTRANTS)


def every_request(tournament: Tournament) -> list[TournamentRequest]:
    number = tournament.id
    return [
        *(kind(number) for kind in (Enter, Withdraw, StartTournament, EndTournament)),
        *(SetRounds(number, rounds) for rounds in ROUNDS),
        *(SetWait(number, seconds) for seconds in WAITS),
    ]


def offered(tournament: Tournament, actor: Actor) -> list[TournamentRequest]:
    allowed = []
    for request in every_request(tournament):
        with suppress(Refusal):
            request.apply(tournament, actor, tournament.since)
            allowed.append(request)
    return allowed


def offered_to_anybody(tournament: Tournament) -> set[TournamentRequest]:
    """For a message that the whole group sees. An admin may do all that a member may."""
    admin = {tournament.venue.group_id: Membership.ADMIN}
    one_of_each = {e.attendance: e.person for e in tournament.entrants if e.person}
    people = (*one_of_each.values(), PASSER_BY)
    return {each for p in people for each in offered(tournament, Actor(p, memberships=admin))}
