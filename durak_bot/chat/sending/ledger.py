"""The record of what was sent, written in batches.

A crash loses at most the last batch. That costs a repeated edit or a spare message, never a move.
"""

import asyncio
from dataclasses import dataclass, field

from durak_bot.store import Database, StoreUnavailable, outbox, screens, tables
from durak_bot.store.screens import ScreenRow

BATCH_SECONDS = 0.2
RETRY_SECONDS = 1.0


@dataclass(slots=True)
class _Batch:
    screens: dict[tuple[int, str], ScreenRow | None] = field(default_factory=dict)
    settled: dict[int, int] = field(default_factory=dict)
    letters: set[int] = field(default_factory=set)


class Ledger:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batch = _Batch()
        self._filled = asyncio.Event()
        # Held while writing, when a batch is neither here nor in the store.
        self.lock = asyncio.Lock()

    def screen_shown(self, row: ScreenRow) -> None:
        self._batch.screens[row.table_id, row.slot] = row
        self._filled.set()

    def screen_removed(self, row: ScreenRow) -> None:
        self._batch.screens[row.table_id, row.slot] = None
        self._filled.set()

    def table_settled(self, table_id: int, version: int) -> None:
        self._batch.settled[table_id] = version
        self._filled.set()

    def letter_done(self, letter_id: int) -> None:
        self._batch.letters.add(letter_id)
        self._filled.set()

    def holds_letter(self, letter_id: int) -> bool:
        return letter_id in self._batch.letters

    async def run(self) -> None:
        while True:
            await self._filled.wait()
            await asyncio.sleep(BATCH_SECONDS)
            try:
                await self.flush()
            except StoreUnavailable:
                await asyncio.sleep(RETRY_SECONDS)

    async def flush(self, table_id: int | None = None) -> None:
        """Bring the store up to date, if only for one table."""
        async with self.lock:
            if table_id is None or self._holds_table(table_id):
                await self._write()

    def _holds_table(self, table_id: int) -> bool:
        batch = self._batch
        return table_id in batch.settled or any(key[0] == table_id for key in batch.screens)

    async def _write(self) -> None:
        if not self._filled.is_set():
            return
        batch, self._batch = self._batch, _Batch()
        self._filled.clear()
        try:
            await self._store(batch)
        except BaseException:
            self._batch = _Batch(
                batch.screens | self._batch.screens,
                batch.settled | self._batch.settled,
                batch.letters | self._batch.letters,
            )
            self._filled.set()
            raise

    async def _store(self, batch: _Batch) -> None:
        async with self._database.write() as connection:
            if batch.settled:
                await tables.settle(connection, batch.settled)
            if shown := [row for row in batch.screens.values() if row]:
                await screens.save(connection, shown)
            if removed := [key for key, row in batch.screens.items() if row is None]:
                await screens.remove(connection, removed)
            if batch.letters:
                await outbox.remove(connection, batch.letters)
