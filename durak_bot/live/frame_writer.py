"""Frames on their way to the pages. One task writes them all, and waits for no socket."""

import asyncio
from collections import deque
from contextlib import suppress

from aiohttp import WSMsgType, web
from pydantic_core import to_json

from .frames import Json
from .limits import SocketLimits


class FrameWriter:
    def __init__(self, limits: SocketLimits) -> None:
        self._limits = limits
        self._frames: deque[tuple[web.WebSocketResponse, asyncio.Transport, bytes]] = deque()
        self._is_filled = asyncio.Event()

    def add(self, socket: web.WebSocketResponse, transport: asyncio.Transport, frame: Json) -> None:
        self._frames.append((socket, transport, to_json(frame)))
        self._is_filled.set()

    def cut_off_if_behind(self, transport: asyncio.Transport) -> None:
        """Closing would wait for the page to read it all."""
        if transport.get_write_buffer_size() > self._limits.unread_bytes:
            transport.abort()

    async def run(self) -> None:
        while await self._is_filled.wait():
            with suppress(ConnectionError):  # that page is gone, and the next frame follows
                while self._frames:
                    socket, transport, frame = self._frames.popleft()
                    self.cut_off_if_behind(transport)
                    await socket.send_frame(frame, WSMsgType.TEXT)
                self._is_filled.clear()
