"""Advice for a player: a hint from a view, and mistakes from a record.

Both search, so an event loop hands them to a `Thinker`.
"""

from .hints import Hint, hint, hint_rng
from .reasons import Reason, Why
from .reviews import Mistake, judges_every_move, review

__all__ = ["Hint", "Mistake", "Reason", "Why", "hint", "hint_rng", "judges_every_move", "review"]
