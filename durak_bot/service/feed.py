"""Word of every change to a table or a tournament, on every worker, once it is committed."""

import asyncio
import logging
import secrets
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from durak_bot.store import Connection, Database, StoreUnavailable, signals
from durak_bot.store.signals import Channel, Listener
from durak_bot.table.phases import Table

from .following import Followed
from .notices import Notices

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class Change:
    """Changes may come out of order. Of another worker's, only the ids and version are known."""

    table_id: int
    series_id: int
    version: int
    table: Table | None = None
    moves: int = 0


class Gap:
    """Changes may have been missed: read again whatever is being followed."""


class TournamentFeed(Followed[int]):
    """A follower is given ids. A `Gap` among the tables is one here too."""

    def tell(self, tournament_ids: Iterable[int]) -> None:
        for tournament_id in tournament_ids:
            self._pass_on(tournament_id)


class Feed(Followed[Change | Gap]):
    def __init__(self, database: Database, notices: Notices) -> None:
        super().__init__()
        self._database = database
        self._notices = notices
        self.tournaments = TournamentFeed()
        self._worker = secrets.token_hex(4)

    async def announce(
        self, connection: Connection, changes: Iterable[Change], tournament_ids: Iterable[int]
    ) -> None:
        """Have the other workers told when this transaction commits."""
        if self._database.is_shared:
            words = (f"{self._worker}:{c.table_id}:{c.series_id}:{c.version}" for c in changes)
            await signals.announce(connection, Channel.TABLES, words)
            await signals.announce(connection, Channel.TOURNAMENTS, map(str, tournament_ids))

    def publish(self, news: Iterable[Change | Gap]) -> None:
        for item in news:
            for follower in self._followers:
                try:
                    follower(item)
                except Exception:
                    # The change is committed, and its action must not seem to have failed.
                    log.exception("A follower of the tables has failed")

    def lose_track(self) -> None:
        """A change may have been committed unseen. Word of it will count as another worker's."""
        self._worker = secrets.token_hex(4)
        self.publish([Gap()])

    async def run(self) -> None:
        """Pass on the other workers' changes and notices, if there can be any."""
        while self._database.is_shared:
            with suppress(StoreUnavailable):
                async with Listener.connect(self._database.url) as listener:
                    await listener.listen(Channel.TABLES, self._hear)
                    await listener.listen(Channel.TOURNAMENTS, self._hear_of_tournament)
                    await listener.listen(Channel.NOTICES, self._notices.hear)
                    self.publish([Gap()])
                    await listener.hold()
            await asyncio.sleep(RETRY_SECONDS)

    def _hear_of_tournament(self, word: str) -> None:
        self.tournaments.tell([int(word)])

    def _hear(self, word: str) -> None:
        worker, table_id, series_id, version = word.split(":")
        if worker != self._worker:
            self.publish([Change(int(table_id), int(series_id), int(version))])
