"""The few statements that every move makes.

On SQLite, SQLAlchemy's way from a statement to the driver costs five times what SQLite does. These
are compiled once and handed to aiosqlite, so a boolean comes back as 0 or 1.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Insert, Select, Update
from sqlalchemy.dialects import sqlite

from .database import Connection
from .sqlite_driver import driver_of

Statement = Select[*tuple[Any, ...]] | Insert | Update


async def run(
    connection: Connection, statement: Statement, values: Mapping[str, Any]
) -> Sequence[Sequence[Any]]:
    """Its rows, if it gives any. The statement must be a constant."""
    if connection.dialect.name != "sqlite":
        result = await connection.execute(statement, values)
        return result.all() if result.returns_rows else []
    sql, constants = compiled(statement, tuple(values))
    return list(await driver_of(connection).execute_fetchall(sql, {**constants, **values}))


@cache
def compiled(statement: Statement, names: tuple[str, ...]) -> tuple[str, Mapping[str, Any]]:
    made = statement.compile(dialect=sqlite.dialect(paramstyle="named"), column_keys=list(names))
    return str(made), made.params or {}
