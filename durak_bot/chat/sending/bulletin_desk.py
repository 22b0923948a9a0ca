"""From the tournaments that have changed to their messages."""

from collections.abc import Callable

from durak_bot.store import StoreUnavailable, bulletins, tournaments

from .bulletin import Bulletin
from .context import SendContext


class BulletinDesk:
    def __init__(self, context: SendContext, wake: Callable[[], None]) -> None:
        self._context = context
        self._wake = wake
        self._busy: dict[int, Bulletin] = {}
        self._to_read: set[int] = set()
        self._read_all = True

    def read_later(self, tournament_id: int | None = None) -> None:
        """This one, or all."""
        if tournament_id is None:
            self._read_all = True
        else:
            self._to_read.add(tournament_id)
        self._wake()

    async def read(self) -> None:
        read_all, self._read_all = self._read_all, False
        try:
            if read_all:
                async with self._context.service.database.read() as connection:
                    self._to_read.update(await tournaments.ids(connection))
            while self._to_read:
                await self._show(self._to_read.pop())
        except StoreUnavailable:
            self._read_all = True
            raise

    async def _show(self, tournament_id: int) -> None:
        # Taken first: it may finish meanwhile, and know better than the row that is read.
        bulletin = self._busy.get(tournament_id)
        async with self._context.service.database.read() as connection:
            tournament = await tournaments.find(connection, tournament_id)
            row, reposts = await bulletins.find(connection, tournament_id)
        if tournament is None:
            return
        if bulletin and bulletin.chat_id != tournament.venue.group_id:
            bulletin.has_moved = True
        if bulletin is None or bulletin.has_moved:
            bulletin = Bulletin(self._context, tournament, row, self._finished)
        self._busy[tournament_id] = bulletin
        bulletin.show(tournament, reposts)

    def _finished(self, bulletin: Bulletin) -> None:
        if self._busy.get(bulletin.tournament.id) is bulletin:
            del self._busy[bulletin.tournament.id]
            if bulletin.has_moved:
                self.read_later(bulletin.tournament.id)
