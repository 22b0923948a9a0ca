"""What every message needs in order to be sent, and what a refusal means for the games."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, field

from telegram.error import ChatMigrated, TelegramError

from durak_bot.screens import picture
from durak_bot.service.actions import Service
from durak_bot.service.people import groups, leaving
from durak_bot.store import Connection
from durak_bot.table.phases import Table
from durak_bot.table.refusals import Refusal

from ..api import Api
from ..failures import Failure
from ..live_links import LiveLinks
from ..orders import Orders, StoredOrders
from .budgets import Priority, now
from .delivery_log import DeliveryLog
from .lanes import Lanes
from .line_counter import LineCounter
from .waiting_room import WaitingRoom


@dataclass(frozen=True, slots=True)
class Environment:
    api: Api
    service: Service
    lanes: Lanes
    waiting_room: WaitingRoom
    log: DeliveryLog
    painter: Executor
    take: Callable[[StoredOrders], None]
    links: LiveLinks | None
    line_counter: LineCounter = field(default_factory=LineCounter)

    async def draw(self, scene: picture.Picture, priority: Priority) -> bytes:
        """For a call that has just passed the gate. The painter falls behind a busy event loop."""
        loop, began = asyncio.get_running_loop(), now()
        photo = await loop.run_in_executor(self.painter, picture.draw, scene)
        await self.lanes.gate.renew(priority, began)
        return photo

    async def order(
        self, orders: Orders, alongside: Callable[[Connection], Awaitable[None]] | None = None
    ) -> None:
        """Store the orders and carry them out. `alongside` runs in the same transaction."""
        async with self.service.database.write() as connection:
            if alongside:
                await alongside(connection)
            stored = await orders.store(connection, self.service)
        self.take(stored)

    async def report(
        self, failure: Failure, error: TelegramError, chat_id: int, table: Table | None = None
    ) -> None:
        """Act on what a refusal tells of a chat. The update that tells the same may never come."""
        perform = self.service.perform
        with suppress(Refusal):
            if isinstance(error, ChatMigrated):
                await perform(
                    groups.upgrade(chat_id, error.new_chat_id, table.id if table else None)
                )
            elif failure == Failure.CHAT_GONE:
                await perform(leaving.lose(chat_id) if chat_id > 0 else groups.bot_removed(chat_id))
            elif (
                failure == Failure.TOPIC_GONE
                and table
                and await perform(groups.topic_deleted(table.id))
            ):
                (orders := Orders()).repost(table)
                await self.order(orders)
