"""Running until SIGTERM or Ctrl-C, and then ending in time."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress

from durak_bot.errors import HostError

if sys.platform == "win32":  # uvloop has no build for it
    from asyncio import run
else:
    import resource

    from uvloop import run

log = logging.getLogger(__name__)

EXIT_SECONDS = 4.5


def run_until_signalled(main: Callable[[], Awaitable[None]]) -> None:
    """A signal cancels `main`, which then finishes what it has in hand."""
    try:
        run(_supervise(main))
    except ExceptionGroup as group:
        error: BaseException | None = group.subgroup(HostError)
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        if error is None:
            log.exception("The bot has failed")
            error = HostError(
                "The bot stopped on the fault above. Games are saved: start it again."
            )
        raise error from None


def allow_open_files(wanted: int) -> int:
    """Raise this process's limit, often 1,024, as far as it may be. Gives the number allowed."""
    if sys.platform == "win32":
        return wanted
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed


async def _supervise(main: Callable[[], Awaitable[None]]) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.ensure_future(main())
    # A forced exit loses nothing, since every action is saved before it is answered.
    last_resort = threading.Timer(EXIT_SECONDS, os._exit, [0])
    last_resort.daemon = True

    def stop() -> None:
        log.info("Stopping")
        task.cancel()

    def on_signal(*_: object) -> None:
        # The timer starts here and not in the loop, which may be what hangs.
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)
        last_resort.start()
        loop.call_soon_threadsafe(stop)

    numbers = (signal.SIGINT, signal.SIGTERM)
    before = [signal.signal(number, on_signal) for number in numbers]
    try:
        with suppress(asyncio.CancelledError):
            await task
    finally:
        for number, handler in zip(numbers, before, strict=True):
            signal.signal(number, handler)
