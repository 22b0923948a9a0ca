"""aiosqlite, with fewer trips to its thread.

Stock aiosqlite makes three or four trips for each statement, and each trip waits its turn on the
event loop while the one write lock is held. Here only what can wait for a lock or for the disk's
sync makes the trip: committing, statements outside a transaction, and beginning while another
program has the lock. A connection that only reads makes none, since with a write-ahead log it waits
for no writer.
"""

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import aiosqlite

BEGIN = "BEGIN IMMEDIATE"
BUSY_SECONDS = 1.0
_ROWS_A_FETCH = 64


class _Connection(aiosqlite.Connection):
    # A cancelled trip never counts as ended: the thread may still be in it, and two threads in
    # one SQLite connection crash the process.
    _trips_under_way = 0
    only_reads = False

    async def _execute(self, fn: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        if self._running and not self._trips_under_way and self._is_quick(fn):
            return fn(*args, **kwargs)
        if self._running and not self._trips_under_way and args[:1] == (BEGIN,):
            with suppress(sqlite3.OperationalError):
                return self._without_waiting(partial(fn, *args))
        self._trips_under_way += 1
        try:
            result = await super()._execute(fn, *args, **kwargs)  # type: ignore[no-untyped-call]
        except sqlite3.Error:
            self._trips_under_way -= 1
            raise
        self._trips_under_way -= 1
        return result

    def _without_waiting(self, fn: Callable[[], Any]) -> Any:
        self._conn.execute("PRAGMA busy_timeout = 0")
        try:
            return fn()
        finally:
            self._conn.execute(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f}")

    def _is_quick(self, fn: Callable[..., Any]) -> bool:
        raw = self._conn
        if self.only_reads:
            return fn != raw.close
        if fn in (raw.commit, raw.rollback, raw.close):
            return False
        return fn == raw.cursor or raw.in_transaction


async def connect(path: str, only_reads: bool = False) -> aiosqlite.Connection:
    """The driver begins no transaction of its own: the caller does."""

    def open_file() -> sqlite3.Connection:
        return sqlite3.connect(
            path, timeout=BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )

    connection = _Connection(open_file, _ROWS_A_FETCH)
    connection.only_reads = only_reads
    connection._thread.daemon = True  # or a connection left open would hold up the exit
    return await connection
