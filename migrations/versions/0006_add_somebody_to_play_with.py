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
    _add_ratings()


def _add_ratings() -> None:
    op.create_table(
        "ratings",
        sa.Column("scope", sa.BigInteger(), primary_key=True),
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
        sa.Column("mu", sa.Double(), nullable=False),
        sa.Column("sigma", sa.Double(), nullable=False),
        *_counts("games"),
        sa.Column("history", sa.Text(), nullable=False),
        *_counts("month", "month_games", "month_fools", "month_change"),
    )
    op.create_index("ratings_by_person", "ratings", ["person_id"])
    op.create_table(
        "duels",
        sa.Column("group_id", sa.BigInteger(), primary_key=True),
        sa.Column("first_id", sa.BigInteger(), primary_key=True),
        sa.Column("second_id", sa.BigInteger(), primary_key=True),
        *_counts("games", "first_ahead", "second_ahead", "first_fools", "second_fools"),
    )
    op.create_index("duels_by_first", "duels", ["first_id"])
    op.create_index("duels_by_second", "duels", ["second_id"])


def _counts(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer(), nullable=False) for name in names]
