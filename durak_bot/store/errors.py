"""What a failure of the database means, to the bot and to its host."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL, exc

from durak_bot.errors import HostError, PassingHostError

from .urls import describe

# SQLSTATE classes: connection, deadlock, resources, read-only, locks, shutdown, input/output.
_TRANSIENT_SQLSTATES = ("08", "40", "53", "25", "55", "57", "58")
# By name, since that driver may not be installed.
_CLOSED_IN_ASYNCPG = ("InterfaceError", "InternalClientError")
_UNWRITTEN = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")


class StoreUnavailable(Exception):
    """The database is locked, full or out of reach. Trying later may work."""


class CommitUnknown(StoreUnavailable):
    """It failed while committing, so the transaction may stand or not."""


@contextmanager
def transient_errors() -> Iterator[None]:
    """Raises StoreUnavailable for a failure that may go away."""
    try:
        yield
    except Exception as error:
        if _is_transient(error):
            raise StoreUnavailable(_cause(error)) from error
        raise


@contextmanager
def committing() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        name = getattr(error, "sqlite_errorname", None)
        if _is_transient(error) and name not in _UNWRITTEN:
            raise CommitUnknown(_cause(error)) from error
        raise


@contextmanager
def explaining_failure(url: URL) -> Iterator[None]:
    """Turn any failure to reach the database into one line for the host."""
    try:
        yield
    except HostError:
        raise
    except Exception as error:
        is_sqlite, cause = url.get_backend_name() == "sqlite", _cause(error)
        fix = (
            "its folder is writable and the file is this bot's"
            if is_sqlite
            else "the server is running and accepts this user"
        )
        may_pass = "locked" in cause if is_sqlite else _may_pass(error)
        raise (PassingHostError if may_pass else HostError)(
            f"Cannot open the database {describe(url)}: {cause}. "
            f"Check DATABASE_URL, and that {fix}."
        ) from None


def _may_pass(error: Exception) -> bool:
    is_about_tls = "SSL" in str(error) or "certificate" in str(error)
    return isinstance(error, StoreUnavailable) or (_is_transient(error) and not is_about_tls)


def _is_transient(error: BaseException) -> bool:
    if isinstance(error, exc.DBAPIError) and error.orig is not None:
        return (
            error.connection_invalidated
            or isinstance(error, exc.InterfaceError)
            or _is_transient(error.orig)
        )
    if isinstance(error, OSError | exc.TimeoutError | sqlite3.OperationalError):
        return True
    if type(error).__name__ in _CLOSED_IN_ASYNCPG:
        return True
    return str(getattr(error, "sqlstate", "")).startswith(_TRANSIENT_SQLSTATES)


def _cause(error: BaseException) -> str:
    cause = getattr(error, "orig", None) or error
    if isinstance(cause, TimeoutError):
        return "no answer in time"
    return (str(cause) or type(cause).__name__).splitlines()[0]
