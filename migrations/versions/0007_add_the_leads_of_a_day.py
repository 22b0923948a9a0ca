"""Add the leads of a day, and make one kind of job of the two for reviews"""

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
    op.execute("UPDATE jobs SET kind = 'make-review' WHERE kind = 'send-review'")
