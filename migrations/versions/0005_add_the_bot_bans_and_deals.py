"""Add the bot's identity, bans and the day of each deal, and indexes for floods and erasures"""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "bot",
        sa.Column("id", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("bot_id", sa.BigInteger(), nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("maintenance_since", sa.Double()),
    )
    op.create_table("bans", sa.Column("id", sa.BigInteger(), primary_key=True, autoincrement=False))
    op.create_table(
        "deals",
        sa.Column("day", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("table_id", sa.BigInteger(), sa.ForeignKey("tables.id"), primary_key=True),
    )
    # The day of a game's last change is the nearest that is known.
    op.execute(
        "INSERT INTO deals (day, table_id) SELECT CAST(updated_at AS BIGINT) / 86400, id "
        "FROM tables WHERE status IN ('playing', 'finished')"
    )
    op.add_column(
        "uptime", sa.Column("probes", sa.BigInteger(), nullable=False, server_default="0")
    )

    op.drop_index("seats_by_person", "seats")
    op.create_index("seats_by_person", "seats", ["person_id", "involvement", "table_id"])
    waits = sa.text("chat_id IS NOT NULL")
    op.create_index(
        "inbox_by_chat", "inbox", ["chat_id"], sqlite_where=waits, postgresql_where=waits
    )
