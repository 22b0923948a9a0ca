"""The levels behind one call."""

from itertools import pairwise
from random import Random
from time import thread_time
from typing import Literal, get_args

from durak_bot.rules import Move, Rules, View

from .easy import easy_move
from .hard import hard_move, strong_move
from .master import master_move
from .normal import normal_move

Level = Literal["easy", "normal", "strong", "hard", "master"]
LEVELS: tuple[Level, ...] = get_args(Level)

_SEARCHES = {"strong": strong_move, "hard": hard_move, "master": master_move}
# These take too long for an event loop: ask a `Thinker`.
SEARCHING_LEVELS: tuple[Level, ...] = tuple(level for level in LEVELS if level in _SEARCHES)

_SEARCH_SECONDS = 1.5  # of processor time, so that a busy machine plays late and not worse


def level_that_plays(level: Level, rules: Rules) -> Level:
    """Every level plays under every set of rules."""
    return level


def level_above(level: Level) -> Level | None:
    return dict(pairwise(LEVELS)).get(level)


def choose_move(view: View, level: Level, rng: Random) -> Move:
    """One of `view.legal`. Raises ValueError if there is none, or if the level is unknown."""
    if level not in LEVELS:
        raise ValueError(f"{level!r} is not a level (choose {', '.join(LEVELS)})")
    if not view.legal:
        raise ValueError("this seat has no move to make")
    if len(view.legal) == 1:
        return view.legal[0]
    if level in SEARCHING_LEVELS:
        deadline = thread_time() + _SEARCH_SECONDS
        return _SEARCHES[level](view, rng, lambda: thread_time() >= deadline)
    return easy_move(view, rng) if level == "easy" else normal_move(view)
