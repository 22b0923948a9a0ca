"""The record of what was sent, written in batches.

A crash loses at most the last batch. That costs a repeated edit or a spare message, never a move.
"""

import asyncio
from dataclasses import dataclass, field

from durak_bot.service.actions import Service
from durak_bot.service.playing import clocks
from durak_bot.store import Connection, StoreUnavailable, outbox, screens, tables
from durak_bot.store.screens import ScreenRow
from durak_bot.table.clock import Shown

BATCH_SECONDS = 0.2
RETRY_SECONDS = 1.0


@dataclass(slots=True)
class _UnsavedRecords:
    screens: dict[tuple[int, str], ScreenRow | None] = field(default_factory=dict)
    turns: dict[tuple[int, int], Shown] = field(default_factory=dict)
    settled: dict[int, int] = field(default_factory=dict)
    replies: set[int] = field(default_factory=set)


class DeliveryLog:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._unsaved = _UnsavedRecords()
        self._filled = asyncio.Event()
        # Held during a write, when the records being written are neither here nor in the store.
        self.lock = asyncio.Lock()

    def screen_shown(self, row: ScreenRow) -> None:
        self._unsaved.screens[row.table_id, row.slot] = row
        self._filled.set()

    def screen_removed(self, row: ScreenRow) -> None:
        self._unsaved.screens[row.table_id, row.slot] = None
        self._filled.set()

    def turn_shown(self, table_id: int, seat_key: int, shown: Shown) -> None:
        self._unsaved.turns[table_id, seat_key] = shown
        self._filled.set()

    def table_settled(self, table_id: int, version: int) -> None:
        self._unsaved.settled[table_id] = version
        self._filled.set()

    def reply_done(self, row_id: int) -> None:
        self._unsaved.replies.add(row_id)
        self._filled.set()

    def holds_reply(self, row_id: int) -> bool:
        return row_id in self._unsaved.replies

    async def run(self) -> None:
        while True:
            await self._filled.wait()
            await asyncio.sleep(BATCH_SECONDS)
            try:
                await self.flush()
            except StoreUnavailable:
                await asyncio.sleep(RETRY_SECONDS)

    async def flush(self, table_id: int | None = None) -> None:
        """Bring the store up to date. Given a table, do so only if it has unsaved records."""
        async with self.lock:
            if not self._filled.is_set() or (table_id and not self._holds_table(table_id)):
                return
            batch, self._unsaved = self._unsaved, _UnsavedRecords()
            self._filled.clear()
            try:
                await self._store(batch)
            except BaseException:
                self._unsaved = _UnsavedRecords(
                    batch.screens | self._unsaved.screens,
                    batch.turns | self._unsaved.turns,
                    batch.settled | self._unsaved.settled,
                    batch.replies | self._unsaved.replies,
                )
                self._filled.set()
                raise

    def _holds_table(self, table_id: int) -> bool:
        batch = self._unsaved
        return table_id in batch.settled or any(key[0] == table_id for key in batch.screens)

    async def _store(self, batch: _UnsavedRecords) -> None:
        async def store_the_rest(connection: Connection, _result: object) -> None:
            if batch.settled:
                await tables.settle(connection, batch.settled)
            if shown := [row for row in batch.screens.values() if row]:
                await screens.save(connection, shown)
            if removed := [key for key, row in batch.screens.items() if row is None]:
                await screens.remove(connection, removed)
            if batch.replies:
                await outbox.remove(connection, batch.replies)

        await self._service.perform(clocks.report_shown(batch.turns), alongside=store_the_rest)
