"""The few statements that every move makes.

SQLAlchemy's way from a statement to the driver costs several times what the driver does. These are
compiled once and handed to the driver, so from SQLite a boolean comes back as 0 or 1.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Delete, Insert, Select, Update
from sqlalchemy.dialects import postgresql, sqlite

from .database import Connection
from .pool import driver_of

Statement = Select[*tuple[Any, ...]] | Insert | Update | Delete
Values = Mapping[str, Any]
_DIALECTS = {"sqlite": sqlite.aiosqlite.dialect, "postgresql": postgresql.asyncpg.dialect}


class Compiled(NamedTuple):
    sql: str
    parameters: Values  # in order, with the values of the constants

    def arguments(self, values: Values) -> tuple[Any, ...]:
        return tuple({**self.parameters, **values}.values())


async def run(
    connection: Connection, statement: Statement, values: Values
) -> Sequence[Sequence[Any]]:
    """Its rows, if it gives any. The statement must be a constant."""
    dialect, driver = connection.dialect.name, driver_of(connection)
    made = compiled(dialect, statement, tuple(values))
    rows: Sequence[Sequence[Any]] = await (
        driver.execute_fetchall(made.sql, made.arguments(values))
        if dialect == "sqlite"
        else driver.fetch(made.sql, *made.arguments(values))
    )
    return rows


async def run_many(connection: Connection, statement: Statement, rows: Sequence[Values]) -> None:
    """There must be at least one row."""
    made = compiled(connection.dialect.name, statement, tuple(rows[0]))
    await driver_of(connection).executemany(made.sql, list(map(made.arguments, rows)))


@cache
def compiled(dialect: str, statement: Statement, names: tuple[str, ...]) -> Compiled:
    speaker = _DIALECTS[dialect](paramstyle="qmark" if dialect == "sqlite" else "numeric_dollar")
    made = statement.compile(dialect=speaker, column_keys=list(names))
    return Compiled(str(made), {name: made.params[name] for name in made.positiontup or ()})
