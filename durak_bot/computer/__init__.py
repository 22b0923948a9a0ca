"""Computer players. They see a view, never the game, so they cannot cheat."""

from typing import TYPE_CHECKING

from .levels import LEVELS, Level, choose_move

if TYPE_CHECKING:
    from .thinker import Thinker

__all__ = ["LEVELS", "Level", "Thinker", "choose_move"]


def __getattr__(name: str) -> "type[Thinker]":
    # Loaded on demand, so that the search process does not carry asyncio.
    if name == "Thinker":
        from .thinker import Thinker

        return Thinker
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
