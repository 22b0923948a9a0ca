"""Reaching into the bot's transactions, by SQLAlchemy's own events and at the way round them."""

from contextlib import contextmanager
from unittest.mock import patch

from sqlalchemy import Engine, event

from durak_bot.store import prepared

_listeners = []
_run, _run_many = prepared.run, prepared.run_many


# Never removed: SQLAlchemy does not allow that while a statement may be waiting in it.
@event.listens_for(Engine, "before_cursor_execute")
def _tell_listeners(_connection, _cursor, statement, _parameters, context, _many):
    for listener in _listeners.copy():
        listener(statement, getattr(context, "compiled_parameters", [{}])[0])


def _tell_of_prepared(connection, statement, values):
    for listener in _listeners.copy():
        listener(prepared.compiled(connection.dialect.name, statement, tuple(values)).sql, values)


async def _tell_and_run(connection, statement, values):
    _tell_of_prepared(connection, statement, values)
    return await _run(connection, statement, values)


async def _tell_and_run_many(connection, statement, rows):
    _tell_of_prepared(connection, statement, rows[0])
    await _run_many(connection, statement, rows)


@contextmanager
def before_each_statement(listener):
    """Calls `listener(statement, parameters)`, with the parameters by name."""
    _listeners.append(listener)
    try:
        with patch.multiple(prepared, run=_tell_and_run, run_many=_tell_and_run_many):
            yield
    finally:
        _listeners.remove(listener)


@contextmanager
def failing(part, when):
    """A statement with this part fails as a bug would, if `when` holds of its parameters.

    Yields the failures so far.
    """
    failed = []

    def fail(statement, parameters):
        if part in statement and when(parameters):
            failed.append(parameters)
            raise RuntimeError("a bug")

    with before_each_statement(fail):
        yield failed
