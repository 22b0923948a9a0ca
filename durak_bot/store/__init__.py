"""The database: its schema and every query. The same code runs on SQLite and PostgreSQL."""

from .database import Connection, Database
from .errors import CommitUnknown, StoreUnavailable

__all__ = ["CommitUnknown", "Connection", "Database", "StoreUnavailable"]
