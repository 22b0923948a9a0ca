"""Computer players. They see a view, never the game, so they cannot cheat."""

from typing import TYPE_CHECKING

from .errors import SearchUnavailable
from .levels import LEVELS, SEARCHING_LEVELS, Level, choose_move, level_that_plays

if TYPE_CHECKING:
    from .thinker import Thinker

__all__ = [
    "LEVELS",
    "SEARCHING_LEVELS",
    "Level",
    "SearchUnavailable",
    "Thinker",
    "choose_move",
    "level_that_plays",
]


def __getattr__(name: str) -> "type[Thinker]":
    # Loaded on demand, so that the search process does not carry asyncio.
    if name == "Thinker":
        from .thinker import Thinker

        return Thinker
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
