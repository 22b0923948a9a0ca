"""Challenges: inline messages, of which the bot first hears when somebody taps Join.

So a challenge travels in its button, signed, and nothing is stored until then.
"""

import hmac
from contextlib import suppress
from typing import NamedTuple

from durak_bot.rules import MIN_PLAYERS, Rules
from durak_bot.store import challenges, people
from durak_bot.table import overlap, starting
from durak_bot.table.clock import Pace, PlayTime
from durak_bot.table.house_rules import CHOICES, combine
from durak_bot.table.kinds import ChallengeTable
from durak_bot.table.phases import Lobby, Table
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Involvement, Person, Seat, Standing
from durak_bot.table.venue import Origin

from .. import agenda, locking
from ..actions import action
from ..tickets import Tickets
from ..work import Work
from . import lobbies
from .invitations import AskToPlay, TellOfGuest

LASTS_SECONDS = 7 * 24 * 3600


class Challenge(NamedTuple):
    host_id: int
    minute: int  # when it was made, by the wall clock
    is_for_two: bool
    rules: Rules
    pace: Pace

    def signed(self, tickets: Tickets) -> str:
        values = {name: getattr(self.rules, name, self.pace) for name in CHOICES}
        digits = "".join(str(CHOICES[name].index(value)) for name, value in values.items())
        text = f"{self.host_id}-{self.minute}-{self.is_for_two:d}-{digits}"
        return f"{text}-{tickets.signature(text)}"

    @classmethod
    def read(cls, word: str, tickets: Tickets) -> "Challenge":
        text, _, signature = word.rpartition("-")
        if not hmac.compare_digest(signature, tickets.signature(text)):
            raise Refusal(Cause.FORGED_CHALLENGE)
        host_id, minute, is_for_two, digits = text.split("-")
        chosen = {name: CHOICES[name][int(n)] for name, n in zip(CHOICES, digits, strict=False)}
        rules, pace = combine(Rules(), Pace.NORMAL, chosen)
        return cls(int(host_id), int(minute), is_for_two == "1", rules, pace)


@action
async def accept(work: Work, actor: Actor, message_id: str, challenge: Challenge | None) -> Table:
    """Seat the actor at the message's table. Only the first tap needs the challenge."""
    person = await locking.lock_person(work, actor)
    if table_id := await challenges.lock(work.connection, message_id):
        return await _join(work, actor, person, await work.table(table_id))
    if challenge is None:
        raise Refusal(Cause.STALE)
    table = await _open(work, person, ChallengeTable(message_id), challenge)
    await challenges.save(work.connection, message_id, table.id)
    return table


async def _join(work: Work, actor: Actor, person: Person, table: Table) -> Table:
    if table.involvements().get(person.id) == Involvement.LIVE:
        return table
    is_full = table.origin == Origin.CHALLENGE and len(table.seats) >= MIN_PLAYERS
    if table.game or (table.is_open and is_full and not table.seat_of(person.id)):
        raise Refusal(Cause.CHALLENGE_TAKEN)
    joined = await lobbies.seat(work, table.as_lobby(), person, actor.via)
    if joined.origin == Origin.INVITATION and len(joined.seats) == MIN_PLAYERS:
        await work.defer(TellOfGuest(table.id))
    return joined


async def _open(work: Work, person: Person, kind: ChallengeTable, challenge: Challenge) -> Table:
    age = work.wall_time - 60 * challenge.minute
    if age > LASTS_SECONDS:
        raise Refusal(Cause.OLD_CHALLENGE)
    is_own = person.id == challenge.host_id
    if is_own and challenge.is_for_two:
        raise Refusal(Cause.OWN_CHALLENGE)
    await lobbies.require_free(work, None, challenge.pace, person)
    host = None if is_own else await _hosts_seat(work, challenge, age)
    seats = [*filter(None, [host]), Seat(1, person, standing=Standing.on_sitting_down(person))]
    origin = Origin.CHALLENGE if challenge.is_for_two else Origin.INVITATION
    rules, pace, now = challenge.rules, challenge.pace, work.play_time
    table = await work.save(
        starting.start(seats, rules, pace, None, origin, now, work.rng, kind=kind)
    )
    if isinstance(table, Lobby) and host and host.standing == Standing.INVITED:
        await work.defer(AskToPlay(table.id, challenge.host_id))
    return table


async def _hosts_seat(work: Work, challenge: Challenge, age: float) -> Seat | None:
    """They are dealt in only if they can be told, and are free and likely to be there.

    Otherwise they are asked first. Somebody who is not stored stays so, and joins like anybody.
    """
    try:
        await work.access.require_welcome(work.connection, challenge.host_id, None)
    except Refusal:
        raise Refusal(Cause.OLD_CHALLENGE) from None
    host = (await people.find(work.connection, [challenge.host_id])).get(challenge.host_id)
    if host is None:
        return None
    held = (await agenda.read(work.connection, host.id)).commitments
    is_slow = challenge.pace.is_long
    # A larger table waits for its host's word, so their other games do not matter yet.
    is_busy = challenge.is_for_two and not is_slow and any(map(overlap.keeps_from_strangers, held))
    is_fresh = age < starting.patience(challenge.pace)
    with suppress(Refusal):
        overlap.require_room(held, None, challenge.pace)
        if host.reachable and is_fresh and not is_busy:
            # As if long ago: a game that they never touch does not count against them.
            return Seat(0, host, sat_at=PlayTime(0) if challenge.is_for_two else None)
    return Seat(0, host, standing=Standing.INVITED)
