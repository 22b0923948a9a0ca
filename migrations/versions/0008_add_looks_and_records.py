"""Add more of a person's settings, their record against each level, and challenges"""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    for name in ("four_colours", "by_suit"):
        op.add_column(
            "people", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    op.add_column("people", sa.Column("speed", sa.Text(), nullable=False, server_default="normal"))
    for name in ("sound", "reactions", "may_be_asked"):
        op.add_column(
            "people", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.true())
        )
    op.create_table(
        "levels",
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
        sa.Column("level", sa.Text(), primary_key=True),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("ahead", sa.Integer(), nullable=False),
        sa.Column("behind", sa.Integer(), nullable=False),
    )
    op.create_table(
        "challenges",
        sa.Column("message_id", sa.Text(), primary_key=True),
        sa.Column("table_id", sa.BigInteger()),
    )
    op.create_index("deals_by_table", "deals", ["table_id"])
