"""`INSERT ... ON CONFLICT`, which both databases have and SQLAlchemy spells for each."""

from functools import cache

from sqlalchemy import Insert, Table
from sqlalchemy.dialects import postgresql, sqlite

from .database import Connection


def upsert(connection: Connection, table: Table, *overwrite: str) -> Insert:
    """An insert that, where the primary key exists, changes only the columns named."""
    return _statement(connection.dialect.name, table, overwrite)


def upsert_and_read(connection: Connection, table: Table, *overwrite: str) -> Insert:
    """It also gives each row that it has made or changed."""
    return _returning(upsert(connection, table, *overwrite))


def replace(connection: Connection, table: Table) -> Insert:
    return upsert(connection, table, *(c.name for c in table.columns if not c.primary_key))


def insert_for(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@cache
def _statement(dialect: str, table: Table, overwrite: tuple[str, ...]) -> Insert:
    insert = insert_for(dialect, table)
    if not overwrite:
        return insert.on_conflict_do_nothing()
    return insert.on_conflict_do_update(
        index_elements=list(table.primary_key),
        set_={name: insert.excluded[name] for name in overwrite},
    )


@cache
def _returning(statement: Insert) -> Insert:
    return statement.returning(statement.table)


@cache
def adding(dialect: str, table: Table) -> Insert:
    """An insert that, where the primary key exists, adds to every other column."""
    insert = insert_for(dialect, table)
    totals = {c.name: c + insert.excluded[c.name] for c in table.columns if not c.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=totals)
