"""What every job needs in order to send, and what a refusal means for the games."""

import asyncio
from concurrent.futures import Executor
from dataclasses import dataclass

from telegram.error import ChatMigrated, TelegramError

from durak_bot.screens import picture
from durak_bot.service import groups, persons
from durak_bot.service.work import Service

from ..api import Api
from ..failures import Failure
from .lanes import Lanes
from .ledger import Ledger


@dataclass(frozen=True, slots=True)
class Post:
    api: Api
    service: Service
    lanes: Lanes
    ledger: Ledger
    painter: Executor

    async def draw(self, scene: picture.Scene) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self.painter, picture.draw, scene)

    async def report(
        self, failure: Failure, error: TelegramError, chat_id: int, table_id: int | None = None
    ) -> None:
        """Act on what a refusal tells of a chat. The update that tells the same may never come."""
        if failure not in (Failure.CHAT_GONE, Failure.UPGRADED, Failure.TOPIC_GONE):
            return
        async with self.service.work() as work:
            if isinstance(error, ChatMigrated):
                await groups.upgrade(work, chat_id, error.new_chat_id, table_id)
            elif failure == Failure.TOPIC_GONE:
                if table_id is not None:
                    await groups.topic_deleted(work, await work.table(table_id))
            elif chat_id > 0:
                await persons.lose(work, chat_id)
            else:
                await groups.bot_removed(work, chat_id)
