"""A table's stored form.

Renaming or retyping a field of `Table`, or of anything in it, changes the format: raise FORMAT
and convert older documents in `decode`. A new field with a default needs neither.
"""

from functools import cache

from pydantic import TypeAdapter

from durak_bot.store.tables import TableRow
from durak_bot.tableview import Status

from .refusal import Refusal
from .table import Table

FORMAT = 1
_COLUMNS = {field for field in TableRow._fields if field in Table.__dataclass_fields__}


class UnreadableTable(Refusal):
    def __init__(self, table_id: int) -> None:
        super().__init__("table-unreadable")
        self.table_id = table_id


@cache
def _adapter() -> TypeAdapter[Table]:
    return TypeAdapter(Table)


def encode(table: Table, clock_due_at: float | None) -> TableRow:
    return TableRow(
        format=FORMAT,
        state=_adapter().dump_json(table, exclude=_COLUMNS).decode(),
        clock_due_at=clock_due_at,
        **{column: getattr(table, column) for column in _COLUMNS},
    )


def decode(row: TableRow) -> Table:
    if row.format != FORMAT:
        raise UnreadableTable(row.id)
    try:
        table = _adapter().validate_json(row.state)
        status = Status(row.status)
    except ValueError:
        # The cause is left out: it quotes the state, hands included.
        raise UnreadableTable(row.id) from None
    for column in _COLUMNS:
        setattr(table, column, getattr(row, column))
    table.status = status
    players = table.game.players if table.game else None
    if status in (Status.PLAYING, Status.FINISHED) and players != len(table.seats):
        raise UnreadableTable(row.id)
    return table
