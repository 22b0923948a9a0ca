"""Computer players. They see a view, never the game, so they cannot cheat."""

from importlib import import_module
from typing import TYPE_CHECKING

from .levels import LEVELS, SEARCHING_LEVELS, Level, choose_move, level_above, level_that_plays

if TYPE_CHECKING:
    from .thinker import SearchUnavailable, Thinker

__all__ = [
    "LEVELS",
    "SEARCHING_LEVELS",
    "Level",
    "SearchUnavailable",
    "Thinker",
    "choose_move",
    "level_above",
    "level_that_plays",
]


def __getattr__(name: str) -> object:
    # Loaded on demand, so that the search process does not import asyncio.
    if name in ("SearchUnavailable", "Thinker"):
        return getattr(import_module(".thinker", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
