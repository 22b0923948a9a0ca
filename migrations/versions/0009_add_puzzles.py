"""Add the puzzles that people have solved, and the groups from which they went to them"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "solved_puzzles",
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("solved_at", sa.Double(), nullable=False),
    )
    op.create_table(
        "puzzle_takers",
        sa.Column("group_id", sa.BigInteger(), primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
    )
    op.create_index("puzzle_takers_by_person", "puzzle_takers", ["person_id"])
