"""DATABASE_URL, in the forms that hosts write it."""

import re
from contextlib import suppress
from pathlib import Path

import yarl
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from durak_bot.errors import HostError

_FORMS = "Write sqlite:///durak.db or postgresql://user:password@host/database."
# Options for other clients, which hosts add. The driver would hand them to the server as settings.
_FOREIGN_OPTIONS = (
    "channel_binding",
    "connect_timeout",
    "connection_limit",
    "gssencmode",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "pgbouncer",
    "pool_timeout",
    "schema",
    "socket_timeout",
    "ssl",
    "sslaccept",
    "statement_cache_size",
    "supa",
    "uselibpqcompat",
)
_SSL_MODES = {"true": "require", "1": "require", "false": "disable", "0": "disable"}


def parse_database_url(text: str) -> URL:
    """The URL with the async driver filled in. A bare path names a SQLite file."""
    # A mistyped URL or `host=... password=...` must not become the name of a new file.
    if not re.search(r"[:@=]", text[2:]):
        return _sqlite_url(text)
    if text.count("@") > 1 and not text.startswith("sqlite"):
        text = _escape_password(text)
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise HostError(f"DATABASE_URL cannot be read. {_FORMS}") from None
    backend = url.get_backend_name().lower()
    if backend == "sqlite":
        if url.host or url.database in (None, "", ":memory:"):
            raise HostError(f"DATABASE_URL names no file, so games would be lost. {_FORMS}")
        return _sqlite_url(str(url.database))
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+asyncpg")
    raise HostError(f"DATABASE_URL must name a SQLite or PostgreSQL database. {_FORMS}")


def _escape_password(text: str) -> str:
    """`make_url` ends a password at its first @, and would show the rest of it as the host."""
    with suppress(ValueError):
        text = str(yarl.URL(text))
    if text.count("@") > 1:
        raise HostError("DATABASE_URL has more than one @. Write %40 for all but the host's.")
    return text


def _sqlite_url(text: str) -> URL:
    try:
        path = Path(text).expanduser().resolve()
        is_placed = path.parent.is_dir() and not path.is_dir()
    except (OSError, RuntimeError):
        path, is_placed = Path(text), False
    # The folder is not made: on a volume that failed to mount, that would hide every game.
    if not is_placed:
        raise HostError(
            f"Cannot open the database {path}. "
            "DATABASE_URL must name a file in a folder that exists and that this user may enter."
        )
    return URL.create("sqlite+aiosqlite", database=str(path))


def libpq_dsn(url: URL) -> str:
    """A PostgreSQL URL for asyncpg's own parser, which knows `sslmode` and the like."""
    if "sslmode" not in url.query and isinstance(ssl := url.query.get("ssl"), str):
        url = url.update_query_dict({"sslmode": _SSL_MODES.get(ssl.lower(), ssl)})
    if "sslmode" not in url.query and url.query.get("sslaccept") == "strict":
        url = url.update_query_dict({"sslmode": "verify-full"})
    if url.query.get("sslmode") == "no-verify":
        url = url.update_query_dict({"sslmode": "require"})
    plain = url.set(drivername="postgresql").difference_update_query(_FOREIGN_OPTIONS)
    return plain.render_as_string(hide_password=False)


def schema_of(url: URL) -> str | None:
    return url.normalized_query.get("schema", [None])[-1]


def connection_limit(url: URL) -> int | None:
    text = url.normalized_query.get("connection_limit", [""])[-1]
    return int(text) if text.isdecimal() else None


def describe(url: URL) -> str:
    """The database's name for messages, without credentials."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    host = url.host or url.query.get("host", "localhost")
    return f"PostgreSQL at {host}:{url.port or 5432}/{url.database or ''}"
