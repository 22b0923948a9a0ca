"""Advice for a player: a hint from a view, mistakes from a record, and puzzles.

Hints and reviews search, so an event loop hands them to a `Thinker`.
"""

from .hints import Hint, hint, hint_rng
from .puzzles import Puzzle, puzzle
from .reasons import Reason, Why
from .reviews import Mistake, review

__all__ = ["Hint", "Mistake", "Puzzle", "Reason", "Why", "hint", "hint_rng", "puzzle", "review"]
