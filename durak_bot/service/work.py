"""What an action works with: one transaction, one moment, and the tables that it has locked."""

import logging
import random
from collections.abc import Iterable
from contextlib import suppress

from durak_bot.rules.copying import replace
from durak_bot.store import Connection, documents, inbox, queues, tables, usage
from durak_bot.store.documents import UnreadableTable
from durak_bot.store.tables import LoggedMove, TableRow
from durak_bot.table import flow, overlap, passing
from durak_bot.table.clock import PlayTime
from durak_bot.table.deal import MadeMove
from durak_bot.table.ending import end
from durak_bot.table.phases import Ended, Lobby, Playing, Table, deal_of
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rematch import with_call
from durak_bot.table.requests import Moment
from durak_bot.tournament.state import Now

from . import counting
from .admin.access import Access
from .clock import Clock
from .feed import Change
from .scheduling import Later
from .table_cache import TableCache
from .timing import Timing
from .tournaments.locks import LockedTournaments

log = logging.getLogger(__name__)


class Work:
    def __init__(
        self,
        connection: Connection,
        action_id: int | None,
        timing: Timing,
        rng: random.Random,
        clock: Clock,
        access: Access,
        cache: TableCache,
    ) -> None:
        self.connection = connection
        self.timing = timing
        self.rng = rng
        self.access = access
        self.real_time = clock()
        self.play_time = PlayTime(self.real_time - clock.lost_seconds)
        self.wall_time = clock.to_wall(self.real_time)
        self.day = usage.day_of(self.wall_time)
        self.now = Now(self.play_time, self.wall_time)
        self.changes: dict[int, Change] = {}
        later = Later(connection, self.real_time)
        self.deadlines, self.defer = later.deadlines, later.defer
        self.tournaments = LockedTournaments(connection, timing, self.real_time, self.now, later)
        # People whom this action has stored for the first time. A refusal takes that back.
        self.newcomers: list[int] = []
        self.action_id = action_id
        self._cache = cache
        self._locked: dict[int, tuple[TableRow, Table]] = {}

    async def table(self, table_id: int) -> Table:
        """Lock a table, and give it as it was last saved."""
        if table_id not in self._locked:
            row = await tables.find(self.connection, table_id, lock=True)
            if row is None:
                self._cache.forget(table_id)
                raise Refusal(Cause.TABLE_ENDED)
            self._locked[table_id] = row, self._cache.table_of(row) or await self._decode(row)
            self._cache.note(*self._locked[table_id])
        return self._locked[table_id][1]

    async def tables(self, table_ids: Iterable[int]) -> list[Table]:
        """Those that can be read, locked oldest first."""
        found = []
        for table_id in sorted(table_ids):
            with suppress(UnreadableTable):
                found.append(await self.table(table_id))
        return found

    async def open_tables(self, table_ids: Iterable[int]) -> list[Table]:
        """One may have ended between finding it and locking it."""
        return [table for table in await self.tables(table_ids) if table.is_open]

    async def save(self, table: Table) -> Table:
        """Store a new or locked table, with its moves, its deadlines and what its end counts."""
        old_row, before = self._locked.get(table.id, (None, None))
        if isinstance(table, Playing):
            pause, limits = self.timing.computer_delay, self.timing.limits(table.pace)
            table = passing.schedule(table, pause, limits, self.play_time, self.rng)
        table, moves = _next_version(table)
        table = await counting.count(self.connection, before, table, self.day)
        table = await self.tournaments.follow(before, table)
        row = self._row(table, old_row, has_moved=bool(moves))
        if old_row:
            await tables.save(self.connection, row, old_row, self._log_of(table, moves))
            self._cache.note(row, table)
        else:
            table = replace(table, id=await tables.create(self.connection, row))
            row = row._replace(id=table.id)
            await tables.log_moves(self.connection, self._log_of(table, moves))
        self._locked[table.id] = row, table

        involvements = table.involvements()
        if before is None or involvements != before.involvements():
            await tables.index_seats(self.connection, table.id, involvements)
        if not row.settled:
            people = tuple(
                involvements | (before.involvements() if isinstance(before, Lobby) else {})
            )
            earlier = self.changes[table.id].moves if table.id in self.changes else 0
            self.changes[table.id] = Change(
                table.id,
                table.series,
                table.version,
                people,
                isinstance(table, Playing),
                table,
                earlier + len(moves),
            )
        if before is None or before.status != table.status:
            _log_phase(table)
        if table.game and not (before and before.game):
            await usage.note_deal(self.connection, self.day, table.id)
            await self._end_searches_beside(table)
        if table.rematch_of and (before is None or isinstance(before, Lobby)):
            await self._tell_last_game(table.rematch_of, table)
        return table

    async def asked_at(self) -> float:
        """The moment at which the action was asked for. A crash may lie between then and now."""
        if self.action_id is None:
            return self.real_time
        return await inbox.received_at(self.connection, self.action_id)

    def moment_at(self, table: Table) -> Moment:
        return Moment(self.play_time, self.timing.limits(table.pace), self.rng)

    def is_computer_due(self, table_id: int) -> bool:
        """Whether the wait before the computer's move at a locked table is over."""
        due_at = self._locked[table_id][0].computer_due_at
        return due_at is not None and due_at <= self.real_time

    async def revise(self, table: Table) -> None:
        """Save a locked table, and have it shown again even if it ended long ago."""
        row, before = self._locked[table.id]
        if table != before:
            await tables.unsettle(self.connection, table.id)
            self._locked[table.id] = row._replace(settled=False), before
            await self.save(table)

    async def _end_searches_beside(self, dealt: Table) -> None:
        if overlap.keeps_from_strangers(dealt):
            table_ids = await queues.holding(self.connection, list(dealt.involvements()))
            for table in await self.tables(set(table_ids) - {dealt.id}):
                if isinstance(table, Lobby):
                    await self.save(end(table, "stopped"))

    async def _tell_last_game(self, table_id: int, rematch: Table) -> None:
        for old in await self.tables([table_id]):
            if isinstance(old, Ended):
                await self.revise(with_call(old, rematch))

    def _row(self, table: Table, old: TableRow | None, has_moved: bool) -> TableRow:
        clock_due_at = computer_due_at = None
        if (check := self.timing.next_check(table)) is not None:
            clock_due_at = self.real_time + (check - self.play_time)
            self.deadlines.append(("clock_due_at", clock_due_at))
        if isinstance(table, Playing) and flow.waiting_computer(table) is not None:
            already_due_at = old.computer_due_at if old and not has_moved else None
            pause = self.timing.computer_pause(table)
            computer_due_at = already_due_at or self.real_time + pause
            self.deadlines.append(("computer_due_at", computer_due_at))
        return TableRow(
            id=table.id,
            group_id=table.venue.group_id if table.venue else None,
            topic_id=table.venue.topic_id if table.venue else None,
            status=table.status,
            version=table.version,
            format=documents.FORMAT,
            state=documents.encode(table),
            clock_due_at=clock_due_at,
            computer_due_at=computer_due_at,
            settled=bool(old and old.settled),
            updated_at=self.real_time,
            series_id=table.series_id,
        )

    def _log_of(self, table: Table, moves: tuple[MadeMove, ...]) -> list[LoggedMove]:
        first = deal.move_count - len(moves) + 1 if (deal := deal_of(table)) else 0
        return [
            LoggedMove(table.id, number, seat, str(move), self.action_id if own else None)
            for number, (seat, move, own) in enumerate(moves, first)
        ]

    async def _decode(self, row: TableRow) -> Table:
        try:
            return documents.decode(row)
        except UnreadableTable:
            self._cache.forget(row.id)
            if row.status != tables.UNREADABLE:
                log.error("table=%d cannot be read and is set aside", row.id)
                await tables.set_aside(self.connection, row.id)
            raise


def _next_version(table: Table) -> tuple[Table, tuple[MadeMove, ...]]:
    """With the moves that are now to be logged."""
    version = table.version + 1
    if isinstance(table, Playing | Ended) and (deal := table.deal) and deal.unlogged:
        return replace(table, version=version, deal=replace(deal, unlogged=())), deal.unlogged
    return replace(table, version=version), ()


def _log_phase(table: Table) -> None:
    if isinstance(table, Playing):
        log.info("table=%d dealt to %d players", table.id, len(table.seats))
    elif isinstance(table, Ended) and not table.outcome.has_result:
        log.info("table=%d closed: %s", table.id, table.outcome.closure)
    elif isinstance(table, Ended) and table.deal:
        log.info("table=%d finished after %d moves", table.id, table.deal.move_count)
