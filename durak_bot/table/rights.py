"""Who acts, and who may run a table."""

from dataclasses import dataclass

from .phases import Table
from .refusals import AdminUnknown, Cause, Refusal
from .seats import Person, Seat
from .venue import Venue


@dataclass(frozen=True, slots=True)
class Actor:
    person: Person  # as the front end knows them
    venue: Venue | None = None  # where they act; None is in private, and so within reach
    is_admin: bool | None = False  # None until the front end has asked, which may be slow
    is_anonymous: bool = False

    def seat_at(self, table: Table) -> Seat | None:
        return table.seat_of(self.person.id)

    def require_name(self) -> None:
        if self.is_anonymous:
            raise Refusal(Cause.ANONYMOUS)

    def require_admin(self, otherwise: Refusal) -> None:
        if self.is_admin:
            return
        self.require_name()
        raise AdminUnknown if self.is_admin is None else otherwise


def require_host(table: Table, actor: Actor, why: Cause = Cause.HOST_ONLY) -> None:
    """An admin will do."""
    require_hosted(table)
    host = table.host
    if host is None or host != actor.seat_at(table):
        name = host.person.name if host and host.person else ""
        actor.require_admin(Refusal(why, host=name, group="yes" if table.venue else "no"))


def require_hosted(table: Table) -> None:
    if not table.is_hosted:
        raise Refusal(Cause.NO_HOST)
