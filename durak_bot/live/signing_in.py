"""Sockets that have yet to say who they are."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from aiohttp import web

from durak_bot.service.actions import Service
from durak_bot.table.refusals import Refusal
from durak_bot.table.seats import Person

from . import messages
from .causes import LiveCause
from .init_data import signed_person
from .limits import SocketLimits


class Door:
    def __init__(self, service: Service, token: str, limits: SocketLimits) -> None:
        self._clock = service.clock
        self._token = token
        self._limits = limits
        self._waiting: dict[asyncio.Timeout, None] = {}  # oldest first
        self._desks = asyncio.Semaphore(limits.sign_ins_at_once)
        self.queuing = 0

    async def hello(self, socket: web.WebSocketResponse) -> messages.Hello:
        """The newest socket pushes out the oldest, so that silent ones cannot keep people out."""
        if len(self._waiting) >= self._limits.unsigned_sockets:
            del self._waiting[oldest := next(iter(self._waiting))]
            if not oldest.expired():
                oldest.reschedule(asyncio.get_running_loop().time())
        async with asyncio.timeout(self._limits.sign_in) as patience:
            self._waiting[patience] = None
            try:
                message = await messages.receive(socket)
            finally:
                self._waiting.pop(patience, None)
        if not isinstance(message, messages.Hello):
            raise Refusal(LiveCause.NOT_SIGNED)
        return message

    @asynccontextmanager
    async def turn(self, socket: web.WebSocketResponse) -> AsyncIterator[None]:
        """A few sign in at a time, in order, so that moves hardly wait for the database."""

        async def keep_alive() -> None:
            """A page that hears nothing connects again, at the back of the line."""
            with suppress(ConnectionError):
                while True:
                    await asyncio.sleep(self._limits.sign_of_life)
                    await socket.send_json({"type": "alive"})

        self.queuing += 1
        keeping_alive = asyncio.create_task(keep_alive())
        try:
            async with self._desks:
                yield
        finally:
            self.queuing -= 1
            keeping_alive.cancel()

    def signed(self, hello: messages.Hello) -> Person:
        oldest = self._clock.to_wall(self._clock()) - self._limits.init_data_age
        return signed_person(hello.init_data, self._token, oldest)
