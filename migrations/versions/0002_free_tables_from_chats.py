"""Free tables from their chats

A table gets a group, or none. What its messages show, and when each seat was shown its turn,
move to tables of their own. The documents stay in format 1, and are upgraded as they are read.
"""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "presentations",
        sa.Column("table_id", sa.BigInteger(), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("state", sa.Text(), nullable=False),
    )
    op.create_table(
        "shown_turns",
        sa.Column("table_id", sa.BigInteger(), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("seat_key", sa.Integer(), primary_key=True),
        sa.Column("turn_id", sa.Integer(), nullable=False),
        sa.Column("shown_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "jobs",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.Column("due_at", sa.Double(), nullable=False),
        sqlite_autoincrement=True,
    )

    unsettled = _run("SELECT id, chat_id, state FROM tables WHERE NOT settled").all()
    for table_id, chat_id, state in unsettled:
        # The bot sets an unreadable table aside when it meets it.
        with suppress(ValueError, LookupError, TypeError):
            _move_chat_state(table_id, chat_id >= 0, json.loads(state))

    op.execute("ALTER TABLE screens RENAME COLUMN asked_at TO shown_at")
    op.execute("ALTER TABLE screens RENAME COLUMN ask TO turn_id")
    op.execute("ALTER TABLE seats RENAME COLUMN tie TO involvement")
    # In place, since rebuilding the table would lose SQLite's count of the ids given out.
    op.add_column("tables", sa.Column("group_id", sa.BigInteger()))
    op.execute("UPDATE tables SET group_id = chat_id WHERE chat_id < 0")
    op.drop_index("tables_by_chat", "tables")
    op.execute("ALTER TABLE tables DROP COLUMN chat_id")
    op.create_index("tables_by_group", "tables", ["group_id", "status"])


def _move_chat_state(table_id: int, is_private: bool, old: dict[str, Any]) -> None:
    # The deal counted as a request for a new message. Now the chat adds that by itself.
    reposts = {} if is_private else {"main": old["posting"] - bool(old["game"])}
    choices = {}
    for position, seat in enumerate(old["seats"]):
        if not seat["person"]:
            continue
        key, slot = seat["key"], f"hand:{seat['key']}"
        reposts[slot] = seat["posting"] + (old["posting"] if is_private else 0)
        if seat["choosing"]:
            hand_size = len(old["game"]["hands"][position].split())
            choices[key] = [seat["choosing"], old["game"]["bout"], hand_size]
        names = {"id": table_id, "key": key, "slot": slot}
        if is_private:
            _run("UPDATE screens SET slot = :slot WHERE table_id = :id AND slot = 'main'", **names)
        _run(
            "INSERT INTO shown_turns SELECT table_id, :key, ask, asked_at FROM screens "
            "WHERE table_id = :id AND slot = :slot",
            **names,
        )
    state = json.dumps({"page": old["page"], "reposts": reposts, "choices": choices})
    _run("INSERT INTO presentations VALUES (:id, :state)", id=table_id, state=state)


def _run(statement: str, **values: object) -> sa.CursorResult[*tuple[Any, ...]]:
    return op.get_bind().execute(sa.text(statement), values)
