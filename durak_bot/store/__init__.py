"""The database: its schema and every query. The same code runs on SQLite and PostgreSQL."""

from .database import Connection, Database, StoreUnavailable

__all__ = ["Connection", "Database", "StoreUnavailable"]
