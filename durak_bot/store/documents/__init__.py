"""A table's stored form: a few columns, and one JSON document with a format number.

A released format never changes. For a new one, add a module that upgrades the last format's
document, and list it here.
"""

import json
from collections.abc import Callable
from functools import lru_cache

from pydantic_core import to_json

from durak_bot.table.phases import Status, Table
from durak_bot.table.refusals import Cause, Refusal

from ..tables import TableRow
from . import format1, format2, format3, reading, writing
from .writing import Document

FORMAT = 4
# Each turns its format into the next.
_UPGRADES: dict[int, Callable[[Document, TableRow], Document]] = {
    1: format1.upgrade,
    2: format2.upgrade,
    3: format3.upgrade,
}


class UnreadableTable(Refusal):
    def __init__(self) -> None:
        super().__init__(Cause.TABLE_UNREADABLE)


def encode(table: Table) -> str:
    return to_json(writing.table(table)).decode()


@lru_cache(maxsize=64)  # a sign-in or a command reads one table several times
def decode(row: TableRow) -> Table:
    if row.format != FORMAT and row.format not in _UPGRADES:
        raise UnreadableTable
    try:
        document = json.loads(row.state)
        for older in range(row.format, FORMAT):
            document = _UPGRADES[older](document, row)
        return reading.table(document, row, Status(row.status))
    except (ValueError, LookupError, TypeError, AttributeError):
        # The cause is left out: it may quote the state, hands included.
        raise UnreadableTable from None
