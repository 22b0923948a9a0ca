"""News of every committed change, and passing notices between front ends, on every worker."""

import asyncio
import json
import logging
import secrets
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar, get_args

from pydantic_core import to_json

from durak_bot.store import Connection, Database, StoreUnavailable
from durak_bot.store.signals import Channel, Listener
from durak_bot.table.clock import PlayTime
from durak_bot.table.phases import Table

_News = TypeVar("_News")


class Followed(Generic[_News]):
    def __init__(self) -> None:
        self._followers: list[Callable[[_News], None]] = []

    @contextmanager
    def followed_by(self, follower: Callable[[_News], None]) -> Iterator[None]:
        """The follower must return at once."""
        self._followers.append(follower)
        try:
            yield
        finally:
            self._followers.remove(follower)

    def _pass_on(self, news: _News) -> None:
        for follower in self._followers:
            follower(news)


GATHER_SECONDS = 0.1
# PostgreSQL passes on 8,000 bytes at a time.
NOTICES_A_WORD = 60


class Looking(NamedTuple):
    """A person has a table before their eyes, outside the chat, for so much longer."""

    viewer: str  # a person may have several screens
    person_id: int
    series_id: int
    table_id: int
    seconds: float


class InChat(NamedTuple):
    """A person who is looking elsewhere has used the chat too."""

    person_id: int


class TurnShown(NamedTuple):
    series_id: int
    table_id: int
    seat_key: int
    turn_id: int
    at: PlayTime


class Reaction(NamedTuple):
    series_id: int
    table_id: int
    seat_key: int
    emoji: str


class ReviewMade(NamedTuple):
    person_id: int
    table_id: int


Notice = Looking | InChat | TurnShown | Reaction | ReviewMade
_KINDS = {kind.__name__: kind for kind in get_args(Notice)}


class Notices(Followed[Notice]):
    def __init__(self, database: Database) -> None:
        super().__init__()
        self._database = database
        self._worker = secrets.token_hex(4)
        self._untold: list[Notice] = []
        self._has_untold = asyncio.Event()

    def tell(self, notice: Notice) -> None:
        self._pass_on(notice)
        if self._database.is_shared:
            self._untold.append(notice)
            self._has_untold.set()

    def hear(self, word: str) -> None:
        if not _is_from(self._worker, word):
            for kind, *fields in json.loads(word)[1]:
                self._pass_on(_KINDS[kind](*fields))

    async def run(self) -> None:
        """Tell the other workers: at once, and under load several notices at a time."""
        while True:
            await self._has_untold.wait()
            self._has_untold.clear()
            untold, self._untold = [(type(n).__name__, *n) for n in self._untold], []
            words = (
                json.dumps([self._worker, untold[start : start + NOTICES_A_WORD]])
                for start in range(0, len(untold), NOTICES_A_WORD)
            )
            with suppress(StoreUnavailable):
                async with self._database.write() as connection:
                    self._database.announce(connection, Channel.NOTICES, words)
            await asyncio.sleep(GATHER_SECONDS)


log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5


@dataclass(frozen=True, slots=True)
class Change:
    """Changes may come out of order. Of another worker's, the table and its moves are not known."""

    table_id: int
    series_id: int
    version: int
    people: tuple[int, ...] = ()  # whose agenda it concerns
    is_in_play: bool = False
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

    def announce(
        self, connection: Connection, changes: Iterable[Change], tournament_ids: Iterable[int]
    ) -> None:
        """Have the other workers told when this transaction commits."""
        told = ((c.table_id, c.series_id, c.version, c.people, c.is_in_play) for c in changes)
        words = (to_json([self._worker, *each]).decode() for each in told)
        self._database.announce(connection, Channel.TABLES, words)
        self._database.announce(connection, Channel.TOURNAMENTS, map(str, tournament_ids))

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
        if not _is_from(self._worker, word):
            _, table_id, series_id, version, people, is_in_play = json.loads(word)
            self.publish([Change(table_id, series_id, version, tuple(people), is_in_play)])


def _is_from(worker: str, word: str) -> bool:
    """A worker hears its own words too, and need not parse them."""
    return word.startswith(f'["{worker}"')
