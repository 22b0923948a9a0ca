"""Reaching into the bot's transactions, by SQLAlchemy's own events."""

from contextlib import contextmanager

from sqlalchemy import Engine, event

_listeners = []


# Never removed: SQLAlchemy does not allow that while a statement may be waiting in it.
@event.listens_for(Engine, "before_cursor_execute")
def _tell_listeners(_connection, _cursor, statement, _parameters, context, _many):
    for listener in _listeners.copy():
        listener(statement, getattr(context, "compiled_parameters", [{}])[0])


@contextmanager
def before_each_statement(listener):
    """Calls `listener(statement, parameters)`, with the parameters by name."""
    _listeners.append(listener)
    try:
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
