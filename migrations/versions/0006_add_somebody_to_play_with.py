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
    _add_calls()
    _add_tournaments()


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


def _add_calls() -> None:
    op.create_table(
        "calls",
        sa.Column("group_id", sa.BigInteger(), primary_key=True),
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
        sa.Column("every_time", sa.Boolean(), nullable=False),
    )
    op.create_index("calls_by_person", "calls", ["person_id"])
    op.create_table(
        "calls_made",
        sa.Column("person_id", sa.BigInteger(), primary_key=True),
        sa.Column("made_at", sa.Double(), primary_key=True),
    )


def _add_tournaments() -> None:
    def of_tournament() -> sa.Column[int]:
        key = sa.ForeignKey("tournaments.id")
        return sa.Column("tournament_id", sa.BigInteger(), key, primary_key=True)

    op.create_table(
        "tournaments",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        sa.Column("group_id", sa.BigInteger(), nullable=False),
        sa.Column("topic_id", sa.BigInteger()),
        *_counts("version"),
        sa.Column("rules", sa.Text(), nullable=False),
        sa.Column("pace", sa.Text(), nullable=False),
        *_counts("rounds", "wait"),
        sa.Column("stage", sa.Text(), nullable=False),
        *_counts("round"),
        sa.Column("since", sa.Double(), nullable=False),
        sa.Column("finish", sa.Text()),
        sa.Column("due_at", sa.Double()),
        sa.Column("updated_at", sa.Double(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("tournaments_by_group", "tournaments", ["group_id"])
    op.create_table(
        "entrants",
        of_tournament(),
        sa.Column("key", sa.Integer(), primary_key=True),
        sa.Column("person_id", sa.BigInteger()),
        sa.Column("attendance", sa.Text(), nullable=False),
        *_counts("points", "games", "fools"),
        sa.Column("table_id", sa.BigInteger()),
        sa.Column("was_busy", sa.Boolean(), nullable=False),
    )
    op.create_index("entrants_by_person", "entrants", ["person_id"])
    op.create_table(
        "bulletins",
        of_tournament(),
        sa.Column("chat_id", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger()),
        *_counts("version", "posting"),
        sa.Column("has_podium", sa.Boolean(), nullable=False),
        *_counts("reposts"),
    )


def _counts(*names: str) -> list[sa.Column[int]]:
    return [sa.Column(name, sa.Integer(), nullable=False) for name in names]
