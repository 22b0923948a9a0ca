"""Add reviews, and epaulettes to the tallies"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column(
        "tallies", sa.Column("epaulettes", sa.Integer(), nullable=False, server_default="0")
    )
    op.create_table(
        "reviews",
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
        sa.Column("table_id", sa.BigInteger(), sa.ForeignKey("tables.id"), primary_key=True),
        sa.Column("asked_at", sa.Double(), nullable=False),
        sa.Column("mistakes", sa.Text()),
    )
    op.create_index("reviews_by_time", "reviews", ["asked_at"])
