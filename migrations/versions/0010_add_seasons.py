"""Add a group's time zone, and the plan and season of a tournament"""

import json
import time

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("chats", sa.Column("zone", sa.Text()))
    op.add_column("tournaments", sa.Column("plan", sa.Text(), nullable=False, server_default="{}"))
    op.add_column("tournaments", sa.Column("season", sa.Integer()))
    op.add_column(
        "tournaments",
        sa.Column("is_archived", sa.Boolean(), nullable=False, server_default=sa.false()),
    )
    op.create_index("tournaments_by_archived", "tournaments", ["is_archived"])
    for name, kind in (("table_number", sa.Integer()), ("entered_at", sa.Double())):
        op.add_column("entrants", sa.Column(name, kind, nullable=False, server_default="0"))
    op.add_column("entrants", sa.Column("alias", sa.BigInteger()))
    _fill_in()


def _fill_in() -> None:
    """A tournament's last change stands for when it began, and for when its people entered."""
    connection = op.get_bind()
    rows = connection.execute(
        sa.text("SELECT id, round, wait, due_at, updated_at FROM tournaments")
    )
    for number, round_, wait, due_at, updated_at in rows.all():
        day = time.gmtime(updated_at)
        values = {
            "id": number,
            "plan": json.dumps({"starts_at": updated_at if round_ else due_at if wait else None}),
            "season": 12 * day.tm_year + day.tm_mon - 1 if round_ else None,
            "at": updated_at,
        }
        for statement in (
            "UPDATE tournaments SET plan = :plan, season = :season WHERE id = :id",
            "UPDATE entrants SET entered_at = :at WHERE tournament_id = :id",
            """UPDATE entrants SET table_number = (
                SELECT count(DISTINCT other.table_id) FROM entrants AS other
                WHERE other.tournament_id = :id AND other.table_id <= entrants.table_id
            ) WHERE tournament_id = :id""",
        ):
            connection.execute(sa.text(statement), values)
