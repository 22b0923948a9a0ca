"""Add series, the admins' locks, marks of taps, and which screens are behind"""

import json
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table, column in (
        ("chats", "admins_open"),
        ("chats", "admins_change"),
        ("screens", "is_behind"),
    ):
        op.add_column(
            table, sa.Column(column, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.create_index("screens_by_chat", "screens", ["chat_id"])

    op.add_column("inbox", sa.Column("mark", sa.Text()))
    is_marked = sa.text("mark IS NOT NULL")
    op.create_index(
        "inbox_by_mark",
        "inbox",
        ["received_at"],
        sqlite_where=is_marked,
        postgresql_where=is_marked,
    )

    op.add_column("tables", sa.Column("series_id", sa.BigInteger()))
    if series := [{"id": key, "first": first} for key, first in _first_tables().items()]:
        op.get_bind().execute(
            sa.text("UPDATE tables SET series_id = :first WHERE id = :id"), series
        )
    op.create_index("tables_by_series", "tables", ["series_id"])


def _first_tables() -> dict[int, int]:
    """For each rematch, the table that its line of rematches began with."""
    query = sa.text("SELECT id, state FROM tables WHERE state NOT LIKE :none ORDER BY id")
    rows = op.get_bind().execute(query, {"none": '%"rematch_of":null%'})
    first: dict[int, int] = {}
    for table_id, state in rows:
        with suppress(ValueError, LookupError, TypeError):
            before = int(json.loads(state)["rematch_of"])
            first[table_id] = first.get(before, before)
    return first
