"""All that a person can ask for in a tournament, and which of it is on offer."""

from collections.abc import Sequence

from durak_bot.table.offers import PASSER_BY
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import Request
from durak_bot.table.rights import Actor, Membership
from durak_bot.table.seats import Person

from . import entering, planning
from .state import FEWEST_ENTRANTS, Now, Tournament

# The plans that are offered. A command can name others.
ROUNDS, WAITS = (1, 2, 3, 4, 5), (0, 600, 1800, 3600)


class OpenTournament(Request, verb="tournament"): ...


class TournamentRequest(Request):
    tournament_id: int

    def apply(self, tournament: Tournament, actor: Actor, now: Now) -> Tournament:
        """Raises the Refusal."""
        raise NotImplementedError


class Enter(TournamentRequest, verb="enter"):
    def apply(self, tournament: Tournament, actor: Actor, now: Now) -> Tournament:
        return entering.enter(tournament, actor.person, now)


class Withdraw(TournamentRequest, verb="withdraw"):
    def apply(self, tournament: Tournament, actor: Actor, now: Now) -> Tournament:
        actor.require_name()
        return entering.leave(tournament, actor.person.id)


class SetRounds(TournamentRequest, verb="rounds"):
    rounds: int

    def apply(self, tournament: Tournament, actor: Actor, now: Now) -> Tournament:
        entering.require_sign_up(tournament, actor)
        return planning.with_rounds(tournament, self.rounds, now)


class SetWait(TournamentRequest, verb="wait"):
    seconds: int

    def apply(self, tournament: Tournament, actor: Actor, now: Now) -> Tournament:
        entering.require_sign_up(tournament, actor)
        return planning.with_wait(tournament, self.seconds, now)


class SetStart(TournamentRequest, verb="starts"):
    at: int  # by the wall clock

    def apply(self, tournament: Tournament, actor: Actor, now: Now) -> Tournament:
        entering.require_sign_up(tournament, actor)
        return planning.with_start(tournament, self.at, now)


class SetWeekly(TournamentRequest, verb="weekly"):
    is_on: bool

    def apply(self, tournament: Tournament, actor: Actor, now: Now) -> Tournament:
        entering.require_sign_up(tournament, actor)
        return planning.with_repeat(tournament, self.is_on)


class StartTournament(TournamentRequest, verb="start"):
    def apply(self, tournament: Tournament, actor: Actor, now: Now) -> Tournament:
        """If it is then due, the service deals it to those who are not at another table."""
        entering.require_sign_up(tournament, actor)
        tournament = planning.hurried(tournament, actor.person.id, now)
        is_due = planning.is_due(tournament, now)
        coming = (e for e in tournament.entrants if e.is_in or (e.is_expected and not is_due))
        require_enough([entrant.person for entrant in coming if entrant.person])
        return tournament


class EndTournament(TournamentRequest, verb="end"):
    def apply(self, tournament: Tournament, actor: Actor, now: Now) -> Tournament:
        entering.require_right_to_end(tournament, actor)
        return tournament.finished("stopped") if tournament.round else planning.for_good(tournament)


def require_enough(coming: Sequence[Person], busy: Sequence[Person] = ()) -> None:
    """The `busy` among them are at another table. A refusal names somebody who holds it up."""
    held = [person for person in coming if not person.reachable]
    count, most = len(coming) - len(held) - len(busy), FEWEST_ENTRANTS
    if count >= most:
        return
    if busy:
        raise Refusal(Cause.ENTRANT_BUSY, name=busy[0].name, count=count, most=most)
    if held:
        raise Refusal(Cause.ENTRANT_UNREACHABLE, name=held[0].name, count=count, most=most)
    raise Refusal(Cause.TOURNAMENT_TOO_FEW, count=count, most=most)


def every_request(tournament: Tournament) -> list[TournamentRequest]:
    number = tournament.id
    return [
        *(kind(number) for kind in (Enter, Withdraw, StartTournament, EndTournament)),
        *(SetRounds(number, rounds) for rounds in ROUNDS),
        *(SetWait(number, seconds) for seconds in WAITS),
        *(SetWeekly(number, is_on) for is_on in (True, False)),
    ]


def offered(tournament: Tournament, actor: Actor, now: Now) -> list[TournamentRequest]:
    return [each for each in every_request(tournament) if _accepts(tournament, each, actor, now)]


def _accepts(tournament: Tournament, request: TournamentRequest, actor: Actor, now: Now) -> bool:
    try:
        request.apply(tournament, actor, now)
    except Refusal:
        return False
    return True


def offered_to(
    person: Person, request: TournamentRequest, tournament: Tournament, now: Now
) -> bool:
    """If they are an ordinary member of its group, which is not looked up until they ask."""
    member = Actor(person, memberships={tournament.venue.group_id: Membership.MEMBER})
    return _accepts(tournament, request, member, now)


def offered_to_anybody(tournament: Tournament, now: Now) -> set[TournamentRequest]:
    """For a message that the whole group sees. An admin may do all that a member may."""
    admin = {tournament.venue.group_id: Membership.ADMIN}
    one_of_each = {e.attendance: e.person for e in tournament.entrants if e.person}
    people = (*one_of_each.values(), PASSER_BY)
    actors = (Actor(person, memberships=admin) for person in people)
    return {each for actor in actors for each in offered(tournament, actor, now)}
