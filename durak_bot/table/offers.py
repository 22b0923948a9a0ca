"""The requests that a person may make at a table just now."""

from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from .clock import PlayTime, TimeLimits
from .phases import Table
from .refusals import Refusal
from .requests import BY_VERB, Moment, TableRequest
from .rights import Actor, Membership, Via
from .seats import Person

RequestTypes = tuple[type[TableRequest], ...]
# What a trial of a request deals is thrown away.
_ANY_LOT = Random()
PASSER_BY = Person(0, "", reachable=True)


def offered(
    table: Table,
    actor: Actor,
    limits: TimeLimits,
    now: PlayTime,
    among: Sequence[TableRequest] | None = None,
) -> list[TableRequest]:
    """The service may yet refuse one for what lies beyond this table, such as a ban or a limit."""
    allowed, at = [], Moment(now, limits, _ANY_LOT)
    for request in candidates(table, _all_kinds()) if among is None else among:
        try:
            request.check(table, actor, at)
        except Refusal:
            continue
        allowed.append(request)
    return allowed


def candidates(table: Table, kinds: RequestTypes) -> list[TableRequest]:
    """Those that are worth trying, which are the same for everybody."""
    status = table.status
    return [each for kind in kinds if status in kind.phases for each in kind.variants(table)]


def as_member(table: Table, person: Person, membership: Membership = Membership.MEMBER) -> Actor:
    return Actor(person, Via.GROUP_CHAT, {table.venue.group_id: membership} if table.venue else {})


def everybody(table: Table) -> Iterator[Actor]:
    """Those who may tap a message that the whole group sees."""
    yield from (as_member(table, seat.person) for seat in table.seats if seat.person)
    if table.venue:
        yield as_member(table, PASSER_BY, Membership.ADMIN)


@cache
def _all_kinds() -> RequestTypes:
    return tuple(kind for kind in BY_VERB.values() if issubclass(kind, TableRequest))
