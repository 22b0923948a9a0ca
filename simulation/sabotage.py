"""Runs the bot with one guarantee taken away, to show that the chaos run notices.

python -m benchmarks.chaos --sabotage NAME
"""

import asyncio
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, asynccontextmanager
from contextvars import ContextVar
from unittest.mock import patch

from durak_bot import cli
from durak_bot.chat.handlers.runner import Runner
from durak_bot.chat.intake.dispatcher import Dispatcher
from durak_bot.chat.intake.door import Door
from durak_bot.chat.sending.screen_jobs import Screen
from durak_bot.service.work import Service

Patch = AbstractContextManager[object]

# Stands for a slow disk, so that a few kills are enough to land in the gap.
GAP_SECONDS = 0.1


def confirm_first() -> list[Patch]:
    """Telegram is told that updates arrived before they are in the inbox."""
    admit, in_order, storing = Door.admit, asyncio.Lock(), set()

    async def store(door, updates):
        async with in_order:
            await asyncio.sleep(GAP_SECONDS)
            await admit(door, updates)

    async def admit_later(door, updates):
        storing.add(task := asyncio.create_task(store(door, updates)))
        task.add_done_callback(storing.discard)

    return [patch.object(Door, "admit", admit_later)]


def answer_first() -> list[Patch]:
    """An update is closed, and its move answered, before the move is committed.

    Both are needed: an update that stays open is played after the restart, answered or not.
    """
    run, work, answer = Runner.run, Service.work, ContextVar("answer")

    async def run_with_answer_at_hand(runner, update, *others):
        answer.set(lambda: runner._answers.give(update.callback_query.id))
        await run(runner, update, *others)

    @asynccontextmanager
    async def answer_then_commit(service, update_id=None):
        if update_id is not None:
            async with work(service, update_id):
                pass
        async with work(service) as unit:
            unit.update_id = update_id
            yield unit
            if update_id is not None and unit.changes.moves:
                answer.get()()
                await asyncio.sleep(GAP_SECONDS)

    return [
        patch.object(Runner, "run", run_with_answer_at_hand),
        patch.object(Service, "work", answer_then_commit),
    ]


def no_recovery() -> list[Patch]:
    """What a crash left in the inbox stays there."""

    async def ignore_inbox(_dispatcher, *_arguments):
        pass

    return [patch.object(Dispatcher, "recover", ignore_inbox)]


def no_retries() -> list[Patch]:
    """A screen whose call fails is given up."""
    return [patch.object(Screen, "lifetime", 0.0)]


SABOTAGES: dict[str, Callable[[], list[Patch]]] = {
    sabotage.__name__.replace("_", "-"): sabotage
    for sabotage in (confirm_first, answer_first, no_recovery, no_retries)
}


def main(name: str) -> int:
    with ExitStack() as stack:
        for change in SABOTAGES[name]():
            stack.enter_context(change)
        return cli.main([])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
