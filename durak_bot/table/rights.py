"""Who acts, and who may run a table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Self

from .phases import Table
from .refusals import AnyCause, Cause, Detail, Refusal
from .seats import Person, Seat
from .venue import Venue


class Via(Enum):
    PRIVATE_CHAT = auto()  # which shows that the person can be messaged
    GROUP_CHAT = auto()
    INLINE = auto()  # a message in some chat that the bot knows nothing of
    PAGE = auto()  # on which they can be dealt to, even if they cannot be messaged


class Membership(Enum):
    GONE = auto()
    UNCONFIRMED = auto()  # Telegram would not say
    SEEN = auto()  # in the group, and perhaps its admin
    MEMBER = auto()
    ADMIN = auto()


class MembershipUnknown(Exception):
    """The answer depends on how the actor stands in this group. Finding out may be slow."""

    def __init__(self, venue: Venue) -> None:
        super().__init__()
        self.venue = venue


@dataclass(frozen=True, slots=True)
class Actor:
    person: Person  # as the front end knows them
    via: Via = Via.PRIVATE_CHAT
    memberships: Mapping[int, Membership] = field(default_factory=dict)  # by group, where known
    is_anonymous: bool = False

    def in_group(self, group_id: int, membership: Membership) -> Self:
        return replace(self, memberships={**self.memberships, group_id: membership})

    def seat_at(self, table: Table) -> Seat | None:
        return table.seat_of(self.person.id)

    def require_name(self) -> None:
        if self.is_anonymous:
            raise Refusal(Cause.ANONYMOUS)

    def require_member(self, venue: Venue, was_there: bool) -> None:
        """Whoever `was_there`, as a player or an entrant, gets the benefit of any doubt."""
        if (membership := self.memberships.get(venue.group_id)) is None:
            raise MembershipUnknown(venue)
        if membership == Membership.GONE or (
            membership == Membership.UNCONFIRMED and not was_there
        ):
            raise Refusal(Cause.NOT_IN_GROUP)

    def is_admin(self, venue: Venue | None) -> bool:
        if venue is None:
            return False
        if (membership := self.memberships.get(venue.group_id)) in (None, Membership.SEEN):
            raise MembershipUnknown(venue)
        return membership == Membership.ADMIN

    def require_admin(self, venue: Venue | None, otherwise: AnyCause, **details: Detail) -> None:
        if not self.is_admin(venue):
            self.require_name()
            raise Refusal(otherwise, **details)


def require_reach(table: Table, actor: Actor) -> None:
    """A table concerns its players, and the people of its group."""
    if actor.seat_at(table) is None:
        if table.venue is None:
            raise Refusal(Cause.NOT_YOUR_TABLE)
        actor.require_member(table.venue, was_there=False)


def require_host(table: Table, actor: Actor, why: Cause = Cause.HOST_ONLY) -> None:
    """An admin will do."""
    require_hosted(table)
    host = table.host
    if host is None or host != actor.seat_at(table):
        name = host.person.name if host and host.person else ""
        actor.require_admin(table.venue, why, host=name, group="yes" if table.venue else "no")


def require_hosted(table: Table) -> None:
    if not table.kind.has_host:
        raise Refusal(Cause.NO_HOST)
