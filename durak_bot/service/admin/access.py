"""Who may use the bot."""

from dataclasses import dataclass

from durak_bot.store import Connection, access, tables
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.venue import Venue


@dataclass(frozen=True, slots=True)
class Access:
    owners: frozenset[int] = frozenset()
    allowed_chats: frozenset[int] = frozenset()  # with none, all are

    async def require_welcome_or_seat(
        self, connection: Connection, person_id: int, venue: Venue | None
    ) -> None:
        """A game that began before its group was left off the list can be played to its end."""
        group_id = venue.group_id if venue else None
        try:
            await self.require_welcome(connection, person_id, group_id)
        except Refusal:
            seats = await tables.open_of_person(connection, person_id)
            if not any(seat.is_live and group_id in (None, seat.group_id) for seat in seats):
                raise

    async def require_welcome(
        self, connection: Connection, person_id: int, group_id: int | None
    ) -> None:
        """For a person in a group, or by themselves."""
        banned = await access.banned(connection, [person_id, group_id or person_id])
        if group_id in banned:
            raise Refusal(Cause.GROUP_BANNED)
        if banned and person_id not in self.owners:
            raise Refusal(Cause.BANNED)
        if not self.allowed_chats:
            return
        allowed = await access.with_supergroups(connection, self.allowed_chats)
        if group_id is not None and group_id not in allowed:
            raise Refusal(Cause.GROUP_NOT_LISTED, id=str(group_id))
        is_known = group_id is not None or person_id in allowed | self.owners
        if not (is_known or await access.is_known_in(connection, person_id, allowed)):
            raise Refusal(Cause.NOT_LISTED, id=str(person_id))
