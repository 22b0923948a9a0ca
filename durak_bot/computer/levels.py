"""The three levels behind one call."""

from random import Random
from time import monotonic
from typing import Literal, get_args

from durak_bot.rules import Move, View

from .easy import easy_move
from .hard import hard_move
from .normal import normal_move

Level = Literal["easy", "normal", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

_SEARCH_SECONDS = 1.5  # a backstop for a slow or busy machine


def choose_move(view: View, level: Level, rng: Random) -> Move:
    """One of `view.legal`. Raises ValueError if there is none, or if the level is unknown."""
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level (choose {', '.join(LEVELS)})")
    if not view.legal:
        raise ValueError("this seat has no move to make")
    if len(view.legal) == 1:
        return view.legal[0]
    if level == "hard":
        deadline = monotonic() + _SEARCH_SECONDS
        return hard_move(view, rng, is_late=lambda: monotonic() >= deadline)
    return easy_move(view, rng) if level == "easy" else normal_move(view)
