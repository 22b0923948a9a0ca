"""The one way to change anything: `await service.perform(action)`."""

import hashlib
import random
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Coroutine
from contextlib import asynccontextmanager
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from durak_bot.computer import Thinker
from durak_bot.store import CommitUnknown, Connection, Database, inbox, people
from durak_bot.table.phases import Table
from durak_bot.table.refusals import Refusal
from durak_bot.table.rights import Membership
from durak_bot.table.seats import Seat
from durak_bot.table.view import TableView, table_view

from .admin.access import Access
from .batching import Batching
from .clock import Clock
from .feed import Feed, Notices
from .presence import Presence
from .scheduling import Alarms
from .table_cache import TableCache
from .tickets import Tickets
from .timing import Timing
from .work import Work

_T = TypeVar("_T")
_P = ParamSpec("_P")

Action = Callable[[Work], Awaitable[_T]]
# Stores what a front end makes of the result or refusal, in the action's own transaction.
Alongside = Callable[[Connection, _T | Refusal], Awaitable[None]]
# Finds out how a person stands in a group. One who was just seen there is at least a member.
Directory = Callable[[int, int, bool], Awaitable[Membership]]


def action(
    body: Callable[Concatenate[Work, _P], Coroutine[Any, Any, _T]],
) -> Callable[_P, Action[_T]]:
    """Calling the function only names the action. `Service.perform` carries it out, whole."""

    @wraps(body)
    def name(*arguments: _P.args, **options: _P.kwargs) -> Action[_T]:
        return lambda work: body(work, *arguments, **options)

    return name


async def nothing(_work: Work) -> None:
    """The action of a front end that has only something of its own to store."""


class AlreadyDone(Exception):
    """An action with this id was carried out or refused before, here or by another worker."""


class Transaction:
    def __init__(self, work: Work) -> None:
        self._work = work
        self.connection = work.connection

    async def run(self, action: Action[_T]) -> _T:
        try:
            return await action(self._work)
        except Refusal:
            for person_id in self._work.newcomers:
                await people.erase(self.connection, person_id)
            raise


class Service:
    def __init__(
        self,
        database: Database,
        timing: Timing,
        clock: Callable[[], float] | None = None,
        rng: random.Random | None = None,
        thinker: Thinker | None = None,
        access: Access | None = None,
        tickets: Tickets | None = None,
    ) -> None:
        self.database = database
        self.timing = timing
        self.clock = Clock(clock)
        self.rng = rng or random.SystemRandom()
        self.thinker = thinker or Thinker()
        self.access = access or Access()
        self.tickets = tickets or Tickets(secrets.token_hex())
        self.directory: Directory = _nobody_to_ask
        self.notices = Notices(database)
        self.presence = presence = Presence(self.notices)
        self.batching = Batching(lambda: presence.series_in_sight, lambda: database.is_busy)
        self.feed = Feed(database, self.notices)
        self.cache = TableCache()
        self._under_way = 0
        self.alarms = Alarms(self.clock)

    def view(self, table: Table, viewer: Seat | None = None) -> TableView:
        return table_view(table, self.timing.limits(table.pace), viewer, self.clock.play_time())

    @property
    def is_busy(self) -> bool:
        """Whether an action has begun, and its changes have not been announced yet."""
        return self._under_way > 0

    async def perform(
        self,
        action: Action[_T],
        action_id: int | str | None = None,
        alongside: Alongside[_T] | None = None,
    ) -> _T:
        """Returns the result once it is committed, or raises the Refusal."""
        result: _T | Refusal
        async with self.transaction(action_id) as transaction:
            try:
                result = await transaction.run(action)
            except Refusal as refusal:
                result = refusal
            if alongside:
                await alongside(transaction.connection, result)
        if isinstance(result, Refusal):
            raise result
        return result

    @asynccontextmanager
    async def transaction(self, action_id: int | str | None) -> AsyncIterator[Transaction]:
        """For one action and what a front end stores with it. An exception undoes both.

        A refusal is to be caught inside, so that its id is spent too.
        Numbers are the ids of Telegram's updates. Other front ends use text.
        """
        number = action_number(action_id) if isinstance(action_id, str) else action_id
        self._under_way += 1
        try:
            async with self.database.write() as connection:
                work = Work(
                    connection, number, self.timing, self.rng, self.clock, self.access, self.cache
                )
                if number is not None and not await inbox.claim(connection, number, work.real_time):
                    raise AlreadyDone
                yield Transaction(work)
                self.feed.announce(connection, work.changes.values(), work.tournaments.changed)
        except CommitUnknown:
            self.feed.lose_track()
            self.alarms.ring()
            raise
        finally:
            self._under_way -= 1
        self.feed.publish(work.changes.values())
        self.feed.tournaments.tell(work.tournaments.changed)
        for deadline, due_at in work.deadlines:
            self.alarms[deadline].expect(due_at)


async def _nobody_to_ask(_group_id: int, _person_id: int, _was_seen: bool) -> Membership:
    return Membership.UNCONFIRMED


def action_number(action_id: str) -> int:
    """Below zero, where no update's id is."""
    digest = hashlib.blake2b(action_id.encode(), digest_size=8).digest()
    return -1 - (int.from_bytes(digest) >> 1)


def is_update(number: int | None) -> bool:
    return number is not None and number >= 0
