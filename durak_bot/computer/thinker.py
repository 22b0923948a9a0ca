"""Moves for an event loop: `hard` searches in a child process, and `normal` stands in for it."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

from durak_bot.rules import Move, View

from .levels import Level, choose_move

logger = logging.getLogger(__name__)

# What an interpreter may need in order to start. The rest of the environment holds secrets.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
_REAPING_SECONDS = 0.5


class Thinker:
    """One search at a time, in a process that starts on first need.

    `normal` answers for `hard` when the search is not free within `queue_seconds`, when it gives
    no answer within `answer_seconds`, and after `close`. A process that fails is replaced.
    """

    def __init__(
        self, rng: Random | None = None, *, queue_seconds: float = 1, answer_seconds: float = 3
    ) -> None:
        self._rng = rng or Random()
        self._queue_seconds = queue_seconds
        self._answer_seconds = answer_seconds
        self._turn = asyncio.Lock()
        self._numbers = count()
        self._child: Process | None = None
        self._closed = False

    async def choose(self, view: View, level: Level) -> Move:
        """One of `view.legal`. Raises ValueError if there is none, or if the level is unknown."""
        if level != "hard" or len(view.legal) < 2:
            return choose_move(view, level, self._rng)
        return await self._search(view) or choose_move(view, "normal", self._rng)

    async def close(self) -> None:
        self._closed = True
        await self._stop_child()

    async def _search(self, view: View) -> Move | None:
        try:
            async with asyncio.timeout(self._queue_seconds):
                await self._turn.acquire()
        except TimeoutError:
            logger.debug("The search is busy; playing by rules of thumb")
            return None
        try:
            async with asyncio.timeout(self._answer_seconds):
                return await self._ask(view)
        except (OSError, EOFError, ValueError) as error:  # TimeoutError is an OSError
            if not self._closed:
                logger.warning("The search failed (%r); playing by rules of thumb", error)
            await self._stop_child()
            return None
        finally:
            self._turn.release()

    async def _ask(self, view: View) -> Move:
        if not self._closed and (self._child is None or self._child.returncode is not None):
            self._child = await _start_child()
        child = self._child
        if self._closed or child is None:  # checked again: `close` may run while the child starts
            raise EOFError("closed")
        assert child.stdin and child.stdout
        number = next(self._numbers)
        child.stdin.write(pickle.dumps((number, view, self._rng.getrandbits(64))))
        await child.stdin.drain()
        while True:
            answered, index = map(int, (await child.stdout.readuntil()).split())
            if answered == number:  # earlier answers were for callers that gave up
                return view.legal[index]

    async def _stop_child(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        with suppress(ProcessLookupError):
            child.kill()
        with suppress(TimeoutError):
            await asyncio.wait_for(child.wait(), _REAPING_SECONDS)


async def _start_child() -> Process:
    """A plain interpreter: multiprocessing would import the main module and add a tracker."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment["PYTHONPATH"] = str(Path(__file__).resolve().parents[2])
    return await asyncio.create_subprocess_exec(
        sys.executable,
        *("-S", "-P", "-m", f"{__package__}.worker"),  # no site-packages, no working directory
        stdin=PIPE,
        stdout=PIPE,
        env=environment,
        process_group=None if sys.platform == "win32" else 0,  # out of Ctrl-C's reach at once
    )
