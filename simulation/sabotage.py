"""Runs the bot with one guarantee taken away, to show that the chaos run notices.

python -m benchmarks.chaos --sabotage NAME
"""

import asyncio
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, asynccontextmanager, suppress
from contextvars import ContextVar
from unittest.mock import patch

from durak_bot import cli
from durak_bot.chat.intake.admission import Admission
from durak_bot.chat.intake.dispatcher import Dispatcher
from durak_bot.chat.runner import Runner
from durak_bot.chat.sending.table_message import TableMessage
from durak_bot.service.actions import Service

Patch = AbstractContextManager[object]

# Stands for a slow disk, so that a few kills are enough to land in the gap.
GAP_SECONDS = 0.1


def confirm_first() -> list[Patch]:
    """Telegram is told that updates arrived before they are in the inbox."""
    admit, in_order, storing = Admission.admit, asyncio.Lock(), set()

    async def store(admission, *arguments):
        async with in_order:
            await asyncio.sleep(GAP_SECONDS)
            admission.refuse(await admit(admission, *arguments))

    async def admit_later(admission, *arguments):
        storing.add(task := asyncio.create_task(store(admission, *arguments)))
        task.add_done_callback(storing.discard)
        return []

    return [patch.object(Admission, "admit", admit_later)]


def answer_first() -> list[Patch]:
    """An update is closed, and its move answered, before the move is committed.

    Both are needed: an update that stays open is played after the restart, answered or not.
    """
    run, transaction, answer = Runner.run, Service.transaction, ContextVar("answer")

    async def run_with_answer_at_hand(runner, update):
        answer.set(lambda: runner._answers.give(update.query_id))
        await run(runner, update)

    @asynccontextmanager
    async def answer_then_commit(service, action_id):
        if action_id is not None:
            async with transaction(service, action_id):
                pass
        async with transaction(service, None) as opened:
            opened._work.action_id = action_id
            yield opened
            if action_id is not None and any(c.moves for c in opened._work.changes.values()):
                with suppress(AttributeError):  # a command has no answer
                    answer.get()()
                await asyncio.sleep(GAP_SECONDS)

    return [
        patch.object(Runner, "run", run_with_answer_at_hand),
        patch.object(Service, "transaction", answer_then_commit),
    ]


def no_recovery() -> list[Patch]:
    """What a crash left in the inbox stays there."""

    async def ignore_inbox(_dispatcher, *_arguments):
        pass

    return [patch.object(Dispatcher, "recover", ignore_inbox)]


def no_retries() -> list[Patch]:
    """A screen whose call fails is given up."""
    return [patch.object(TableMessage, "lifetime", lambda _message, _tuning: 0.0)]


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
