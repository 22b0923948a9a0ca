"""Reaching into the bot's transactions, by SQLAlchemy's own events and at the way round them."""

from contextlib import contextmanager
from unittest.mock import patch

from sqlalchemy import Engine, event

from durak_bot.store import prepared

_listeners = []
_run_prepared = prepared.run


# Never removed: SQLAlchemy does not allow that while a statement may be waiting in it.
@event.listens_for(Engine, "before_cursor_execute")
def _tell_listeners(_connection, _cursor, statement, _parameters, context, _many):
    for listener in _listeners.copy():
        listener(statement, getattr(context, "compiled_parameters", [{}])[0])


async def _tell_and_run(connection, statement, values):
    for listener in _listeners.copy() if connection.dialect.name == "sqlite" else ():
        listener(prepared.compiled(statement, tuple(values))[0], values)
    return await _run_prepared(connection, statement, values)


@contextmanager
def before_each_statement(listener):
    """Calls `listener(statement, parameters)`, with the parameters by name."""
    _listeners.append(listener)
    try:
        with patch.object(prepared, "run", _tell_and_run):
            yield
    finally:
        _listeners.remove(listener)


@contextmanager
def failing(start, when):
    """A statement with this start fails as a bug would, if `when` holds of its parameters.

    Yields the failures so far.
    """
    failed = []

    def fail(statement, parameters):
        if statement.startswith(start) and when(parameters):
            failed.append(parameters)
            raise RuntimeError("a bug")

    with before_each_statement(fail):
        yield failed
