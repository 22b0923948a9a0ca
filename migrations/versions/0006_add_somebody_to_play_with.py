"""Add queues, ratings, calls and tournaments"""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "queues",
        sa.Column("game", sa.Text(), primary_key=True),
        sa.Column("table_id", sa.BigInteger()),
    )
