"""Running tables as this worker last had them, so that a move need not decode the one before."""

from cachetools import LRUCache

from durak_bot.store.tables import TableRow
from durak_bot.table.phases import Playing, Table

MOST_TABLES = 2000


class TableCache:
    """It is trusted only for a row that is still the same, so a rollback needs no word."""

    def __init__(self) -> None:
        self._saved: LRUCache[int, tuple[TableRow, Table]] = LRUCache(MOST_TABLES)

    def note(self, row: TableRow, table: Table) -> None:
        if isinstance(table, Playing):
            self._saved[row.id] = row, table
        else:
            self.forget(row.id)

    def forget(self, table_id: int) -> None:
        self._saved.pop(table_id, None)

    def last_saved(self, table_id: int) -> Table | None:
        """It may be out of date, or have been rolled back."""
        return self._saved[table_id][1] if table_id in self._saved else None

    def table_of(self, row: TableRow) -> Table | None:
        saved, table = self._saved.get(row.id, (row, None))
        return table if saved._replace(settled=row.settled) == row else None
