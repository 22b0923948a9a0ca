"""Who may run a table."""

from dataclasses import dataclass

from durak_bot.store.people import Person

from .refusal import NeedsAdmin
from .table import Table


@dataclass(frozen=True, slots=True)
class Actor:
    person: Person
    is_admin: bool = False


def require_host(table: Table, actor: Actor, code: str = "host-only") -> None:
    host = table.host
    if not actor.is_admin and not (host and host is table.seat_of(actor.person.id)):
        raise NeedsAdmin(code, host=host.person.name if host and host.person else "")
