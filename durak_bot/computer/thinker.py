"""Searches for an event loop. They run in child processes, so that the loop never waits."""

import asyncio
from collections.abc import Callable
from functools import partial
from random import Random
from typing import TypeVar, TypeVarTuple

from durak_bot.rules import Move, View

from .errors import SearchBusy, SearchUnavailable
from .levels import SEARCHING_LEVELS, Level, choose_move
from .process import SearchProcess

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")


class Thinker:
    """One live search at a time, and one in the background.

    A live call must get its turn within `queue_seconds`, and answer within `answer_seconds`.
    One in the background has `background_seconds` for each.
    """

    def __init__(
        self,
        rng: Random | None = None,
        *,
        queue_seconds: float = 1,
        answer_seconds: float = 10,
        background_seconds: float = 30,
    ) -> None:
        self._rng = rng or Random()
        self._next_move = asyncio.Lock()
        self.live = SearchProcess(
            niceness=10, queue_seconds=queue_seconds, answer_seconds=answer_seconds, stays=True
        )
        # A process of its own, or a move would have to wait for the seconds that a review takes.
        self.background = SearchProcess(
            niceness=19,
            queue_seconds=background_seconds,
            answer_seconds=background_seconds,
            stays=False,
        )

    async def choose(self, view: View, level: Level) -> Move:
        """One of `view.legal`, always by that level: a move may come late.

        Raises ValueError if there is no legal move, or if the level is unknown.
        """
        if level not in SEARCHING_LEVELS or len(view.legal) < 2:
            return choose_move(view, level, self._rng)
        search = partial(choose_move, view, level, Random(self._rng.getrandbits(64)))
        # Moves queue here without a limit, and leave the process free for a hint between them.
        async with self._next_move:
            while True:
                try:
                    return await self.live.run(search)
                except SearchBusy:
                    continue
                except SearchUnavailable:
                    return await asyncio.to_thread(search)

    async def run(self, function: Callable[[*_Arguments], _T], *arguments: *_Arguments) -> _T:
        """Call a module's function in turn with the moves. Raises SearchUnavailable."""
        return await self.live.run(partial(function, *arguments))

    async def run_in_background(
        self, function: Callable[[*_Arguments], _T], *arguments: *_Arguments
    ) -> _T:
        """As `run`, but at the lowest priority, and no move waits for it."""
        return await self.background.run(partial(function, *arguments))

    async def close(self) -> None:
        await self.live.close()
        await self.background.close()
