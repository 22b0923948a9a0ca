"""Add the leads of a day, a chat's panels and a person's computers"""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.create_table(
        "leads",
        sa.Column("first_id", sa.BigInteger(), primary_key=True),
        sa.Column("second_id", sa.BigInteger(), primary_key=True),
        sa.Column("day", sa.Integer(), nullable=False),
        sa.Column("lead", sa.Integer(), nullable=False),
    )
    op.create_index("leads_by_second", "leads", ["second_id"])
    op.create_table(
        "panels",
        sa.Column("chat_id", sa.BigInteger(), primary_key=True),
        sa.Column("name", sa.Text(), primary_key=True),
        sa.Column("message_id", sa.BigInteger(), nullable=False),
    )
    op.add_column(
        "chats", sa.Column("computers", sa.Text(), nullable=False, server_default="normal")
    )
    op.add_column("presentations", sa.Column("shown_version", sa.Integer()))
    # A slow game is now asked for each time. Tables that are open keep their pace.
    op.execute("UPDATE chats SET pace = 'normal' WHERE pace IN ('8h', '24h')")
    op.execute("UPDATE jobs SET kind = 'make-review' WHERE kind = 'send-review'")
