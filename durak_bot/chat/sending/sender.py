"""The sender: it follows the store, and brings the chats into line with it."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from durak_bot.chat.metrics import ChatMetrics
from durak_bot.service.codec import UnreadableTable, decode
from durak_bot.service.table import Table
from durak_bot.service.work import Changes, Service
from durak_bot.store import StoreUnavailable, outbox, screens, tables
from durak_bot.store.outbox import Letter

from ..api import Api
from .budgets import Rates
from .lanes import Lanes
from .ledger import Ledger
from .letters import Note, NoteJob
from .post import Post
from .screen_jobs import Display

log = logging.getLogger(__name__)

REPLIES_WAITING_PER_CHAT = 20
FORGET_AFTER_SECONDS = 600.0
RETRY_SECONDS = 1.0


class Sender:
    """One term of sending. A worker that loses the right to send starts afresh with a new one."""

    def __init__(self, api: Api, service: Service, rates: Rates, metrics: ChatMetrics) -> None:
        self._service = service
        self._tasks = asyncio.TaskGroup()
        self.lanes = Lanes(rates, metrics, self._tasks, lambda: service.database.is_writing)
        self.ledger = Ledger(service.database)
        self._painter = ThreadPoolExecutor(1, "painter")
        self._post = Post(api, service, self.lanes, self.ledger, self._painter)
        self._displays: dict[int, Display] = {}
        self._letters: set[int] = set()
        self._to_read: set[int] = set()
        self._taken_over: set[int] | None = None
        self._read_letters = self._is_reading = True
        self._began_at = 0.0
        self._wake = asyncio.Event()
        self.is_running = False

    async def run(self) -> None:
        self._began_at = self._service.clock()
        self._service.listeners.append(self._hear)
        try:
            async with self._tasks:
                self.is_running = True
                self._tasks.create_task(self.ledger.run())
                try:
                    await self._read_for_ever()
                finally:
                    self.is_running = False
        finally:
            self._service.listeners.remove(self._hear)
            self._painter.shutdown(wait=False, cancel_futures=True)
            with suppress(StoreUnavailable):
                await self.ledger.flush()

    @property
    def is_busy(self) -> bool:
        """Whether anything is being sent, or could be without waiting for a limit."""
        return self._is_reading or self._wake.is_set() or self.lanes.is_busy()

    async def finish(self, seconds: float) -> None:
        """Wait until all that may be sent now has been, for at most this long."""
        until = time.monotonic() + seconds
        while self.is_busy and time.monotonic() < until:
            await asyncio.sleep(0.02)

    def table_changed(self, table_id: int, version: int) -> None:
        display = self._displays.get(table_id)
        if display is None or display.table.version < version:
            self._to_read.add(table_id)
            self._wake.set()

    def letters_changed(self) -> None:
        self._read_letters = True
        self._wake.set()

    def send(self, chat_id: int, note: Note, letter: Letter | None = None) -> None:
        """Queue a note. One without a letter in the outbox does not outlive the process."""
        is_late = letter is not None and letter.created_at < self._began_at
        job = NoteJob(self._post, chat_id, note, lambda: self._letter_done(letter), is_late)
        waiting = [other for other in self.lanes.jobs(chat_id) if isinstance(other, NoteJob)]
        for other in waiting:
            if note.outdates(other.note):
                (job if note.action == "send" else other).give_up()
        if job.is_done() or len(waiting) >= REPLIES_WAITING_PER_CHAT:
            job.left_lane()
        else:
            self.lanes.add(chat_id, job)

    def _hear(self, changes: Changes) -> None:
        if not self.is_running:
            return
        for table in changes.tables.values():
            if table.id in self._displays:
                self._show(table)
            elif not table.settled:
                self.table_changed(table.id, table.version)
        for letter in changes.letters:
            self._take(letter)

    def _show(self, table: Table) -> None:
        if table.version > self._displays[table.id].table.version:
            self._update(self._displays[table.id], table)

    def _update(self, display: Display, table: Table, after_takeover: bool = False) -> None:
        try:
            display.show(table, after_takeover)
        except Exception:
            # It would stop the sender for every table, and again after each restart.
            log.exception("table=%d cannot be shown", table.id)

    def _take(self, letter: Letter) -> None:
        if letter.id in self._letters or self.ledger.holds_letter(letter.id):
            return
        self._letters.add(letter.id)
        try:
            self.send(letter.chat_id, Note.decode(letter.payload), letter)
        except ValueError:
            log.error("A reply in the outbox cannot be read, and is dropped")
            self._letter_done(letter)

    def _letter_done(self, letter: Letter | None) -> None:
        if letter is not None:
            self._letters.discard(letter.id)
            self.ledger.letter_done(letter.id)

    def _on_idle(self, table_id: int) -> None:
        table = self._displays[table_id].table
        if not table.is_open:
            self.ledger.table_settled(table_id, table.version)
            del self._displays[table_id]

    async def _read_for_ever(self) -> None:
        tidied_at = time.monotonic()
        while True:
            self._wake.clear()
            self._is_reading = True
            try:
                await self._read()
            except StoreUnavailable:
                await asyncio.sleep(RETRY_SECONDS)
                continue
            self._is_reading = False
            if time.monotonic() - tidied_at > FORGET_AFTER_SECONDS:
                self._forget_quiet_tables(tidied_at)
                tidied_at = time.monotonic()
            with suppress(TimeoutError):
                async with asyncio.timeout(FORGET_AFTER_SECONDS):
                    await self._wake.wait()

    async def _read(self) -> None:
        if self._taken_over is None:
            async with self._service.database.read() as connection:
                self._taken_over = set(await tables.unsettled(connection))
            self._to_read |= self._taken_over
        if self._read_letters:
            await self._read_outbox()
        while self._to_read:
            table_id = self._to_read.pop()
            try:
                await self._read_table(table_id, after_takeover=table_id in self._taken_over)
            except StoreUnavailable:
                self._to_read.add(table_id)
                raise
            self._taken_over.discard(table_id)

    async def _read_outbox(self) -> None:
        self._read_letters = False
        try:
            async with self.ledger.lock, self._service.database.read() as connection:
                for letter in await outbox.waiting(connection):
                    self._take(letter)
        except StoreUnavailable:
            self._read_letters = True
            raise

    async def _read_table(self, table_id: int, after_takeover: bool) -> None:
        known = self._displays.get(table_id)
        if known is None:
            await self.ledger.flush(table_id)
        async with self._service.database.read() as connection:
            rows = {} if known else await screens.of_table(connection, table_id)
            row = await tables.find(connection, table_id)
        if row is None or row.settled:
            return
        try:
            table = decode(row)
        except UnreadableTable:
            async with self._service.work() as work:
                with suppress(UnreadableTable):
                    await work.table(table_id)  # which sets it aside
            return
        if known is None:
            display = self._displays[table_id] = Display(self._post, table, rows, self._on_idle)
            self._update(display, table, after_takeover)
        elif table_id in self._displays:
            self._show(table)
        elif table.version > known.table.version:
            self._to_read.add(table_id)

    def _forget_quiet_tables(self, quiet_since: float) -> None:
        for table_id, display in list(self._displays.items()):
            if display.is_idle and display.changed_at < quiet_since:
                del self._displays[table_id]
