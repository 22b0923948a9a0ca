"""DATABASE_URL, in the forms that hosts write it."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from durak_bot.errors import HostError

_FORMS = "Write sqlite:///durak.db or postgresql://user:password@host/database."


def parse_database_url(text: str) -> URL:
    """The URL with the async driver filled in. A bare path names a SQLite file."""
    if ":" not in text[2:]:
        return _sqlite_url(text)
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise HostError(f"The database URL cannot be read. {_FORMS}") from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.host or url.database in (None, "", ":memory:"):
            raise HostError(f"The database URL names no file, so games would be lost. {_FORMS}")
        return _sqlite_url(str(url.database))
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+asyncpg")
    raise HostError(f"The database must be SQLite or PostgreSQL. {_FORMS}")


def _sqlite_url(path: str) -> URL:
    return URL.create("sqlite+aiosqlite", database=str(Path(path).expanduser().resolve()))


def libpq_dsn(url: URL) -> str:
    """A PostgreSQL URL for asyncpg's own parser, which knows `sslmode` and its kin."""
    plain = url.set(drivername="postgresql").difference_update_query(["channel_binding"])
    return plain.render_as_string(hide_password=False)


def describe(url: URL) -> str:
    """The database's name for messages, without credentials."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return f"PostgreSQL at {url.host or 'localhost'}:{url.port or 5432}/{url.database or ''}"
