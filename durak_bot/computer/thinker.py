"""Searches for an event loop. They run in child processes, so that the loop never waits."""

import asyncio
import logging
import os
import pickle
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib.util import find_spec
from itertools import count
from pathlib import Path
from random import Random
from typing import TypeVar, TypeVarTuple, cast

from durak_bot.rules import Move, View

from .levels import SEARCHING_LEVELS, Level, choose_move

logger = logging.getLogger(__name__)

_T = TypeVar("_T")
_Arguments = TypeVarTuple("_Arguments")

# What an interpreter may need in order to start. The rest of the environment holds secrets.
_INHERITED = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
_REAPING_SECONDS = 0.5
_ASIDE_SECONDS = 4.0


class SearchUnavailable(Exception):
    """The search was busy, died, took too long or was closed. Asking again may work."""


class SearchBusy(SearchUnavailable):
    """The call did not get its turn in time."""


class Thinker:
    """One live search at a time, one in the background, and one aside.

    A live call must get its turn within `queue_seconds`, and answer within `answer_seconds`.
    One in the background has `background_seconds` for each.
    """

    def __init__(
        self,
        *,
        queue_seconds: float = 1,
        answer_seconds: float = 10,
        background_seconds: float = 30,
    ) -> None:
        self._rng = Random()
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
        # For quick answers that must hold up no move, and cannot wait for a review.
        self.aside = SearchProcess(
            niceness=19, queue_seconds=_ASIDE_SECONDS, answer_seconds=answer_seconds, stays=True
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
        await self.aside.close()


class SearchProcess:
    """A child that runs one call at a time. Unless it `stays`, each call ends it.

    It starts on first need, and is replaced if it fails.
    """

    def __init__(
        self, *, niceness: int, queue_seconds: float, answer_seconds: float, stays: bool
    ) -> None:
        self.queue_seconds = queue_seconds
        self.answer_seconds = answer_seconds
        self._niceness = niceness
        self._stays = stays
        self._turn = asyncio.Lock()
        self._numbers = count()
        self._child: Process | None = None
        self._closed = False

    @property
    def is_busy(self) -> bool:
        return self._turn.locked()

    async def run(self, call: Callable[[], _T]) -> _T:
        """Raises SearchUnavailable, or the ValueError that the call raised."""
        try:
            async with asyncio.timeout(self.queue_seconds):
                await self._turn.acquire()
        except TimeoutError:
            raise SearchBusy("the search is busy") from None
        is_sound = True
        try:
            async with asyncio.timeout(self.answer_seconds):
                answer = await self._ask(call)
        except (OSError, EOFError, ValueError) as error:  # TimeoutError is an OSError
            is_sound = False
            if not self._closed:
                logger.warning("The search failed (%r)", error)
            raise SearchUnavailable("the search failed") from error
        finally:
            try:
                if not (is_sound and self._stays):
                    await self._stop_child()
            finally:
                self._turn.release()
        if isinstance(answer, ValueError):
            raise answer
        return cast(_T, answer)

    async def close(self) -> None:
        self._closed = True
        await self._stop_child()

    async def _ask(self, call: Callable[[], object]) -> object:
        if not self._closed and (self._child is None or self._child.returncode is not None):
            self._child = await _start_child(self._niceness)
        child = self._child
        if self._closed or child is None:  # checked again: `close` may run while the child starts
            raise EOFError("closed")
        assert child.stdin and child.stdout
        number = next(self._numbers)
        child.stdin.write(pickle.dumps((number, call)))
        await child.stdin.drain()
        while True:
            answered, answer = (await child.stdout.readuntil()).decode().split()
            if int(answered) == number:  # earlier answers were for callers that gave up
                return pickle.loads(bytes.fromhex(answer))

    async def _stop_child(self) -> None:
        child, self._child = self._child, None
        if child is None:
            return
        with suppress(ProcessLookupError):
            child.kill()
        with suppress(TimeoutError):
            async with asyncio.timeout(_REAPING_SECONDS):
                await child.wait()


async def _start_child(niceness: int) -> Process:
    """A plain interpreter: multiprocessing would import the main module and add a tracker."""
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    folders = [Path(__file__).resolve().parents[2]]
    if (numpy := find_spec("numpy")) and numpy.origin:  # found, not imported
        folders.append(Path(numpy.origin).parents[1])
    environment["PYTHONPATH"] = os.pathsep.join(map(str, folders))
    return await asyncio.create_subprocess_exec(
        sys.executable,
        *("-S", "-P", "-m", f"{__package__}.worker"),  # no start-up hooks, no working directory
        str(niceness),
        stdin=PIPE,
        stdout=PIPE,
        env=environment | _ONE_THREAD,
        start_new_session=True,  # out of Ctrl-C's reach at once
    )
