"""A network between the bot and PostgreSQL, which can go silent or lose a commit's reply."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from sqlalchemy import make_url


@dataclass(eq=False)
class _Link:
    is_silent: bool = False
    loses_reply: bool = False
    transaction: bytes = b""  # what the client has sent since its last commit


class Relay:
    """Use it with `async with`, and connect to its `url`."""

    def __init__(self, server_url: str, port: int = 0) -> None:
        self._port = port
        self._server_url = make_url(server_url)
        self._links: dict[_Link, asyncio.Task[None] | None] = {}
        self._is_doomed: Callable[[bytes], bool] | None = None
        self.replies_lost = 0

    def silence(self) -> None:
        """The connections that are open now never carry another byte, as behind a reset NAT."""
        for link in self._links:
            link.is_silent = True

    def lose_reply_to_commit(self, is_doomed: Callable[[bytes], bool]) -> None:
        """The next commit of a transaction that matches is made, and its connection cut."""
        self._is_doomed = is_doomed

    async def __aenter__(self) -> Self:
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", self._port)
        port = self._listener.sockets[0].getsockname()[1]
        url = self._server_url.set(port=port).update_query_dict({"sslmode": "disable"})
        self.url = url.render_as_string(hide_password=False)
        return self

    async def __aexit__(self, *exception: object) -> None:
        self._listener.close()
        tasks = list(filter(None, self._links.values()))
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _serve(self, client: asyncio.StreamReader, to_client: asyncio.StreamWriter) -> None:
        link, writers = _Link(), [to_client]
        self._links[link] = asyncio.current_task()
        try:
            with suppress(OSError, asyncio.CancelledError):
                address = self._server_url.host, self._server_url.port
                server, to_server = await asyncio.open_connection(*address)
                writers.append(to_server)
                async with asyncio.TaskGroup() as tasks:
                    ways = [
                        tasks.create_task(self._pass_up(link, client, to_server)),
                        tasks.create_task(self._pass_down(link, server, to_client)),
                    ]
                    await asyncio.wait(ways, return_when=asyncio.FIRST_COMPLETED)
                    if link.is_silent:
                        await asyncio.wait(ways)  # neither end hears that the other has left
                    for way in ways:
                        way.cancel()
        finally:
            del self._links[link]
            for writer in writers:
                writer.close()

    async def _pass_up(
        self, link: _Link, client: asyncio.StreamReader, to_server: asyncio.StreamWriter
    ) -> None:
        while data := await _read(client):
            link.transaction = link.transaction[-100_000:] + data
            if b"COMMIT" in data and not link.is_silent:
                if self._is_doomed and self._is_doomed(link.transaction):
                    link.loses_reply, self._is_doomed = True, None
                link.transaction = b""
            if not link.is_silent:
                to_server.write(data)

    async def _pass_down(
        self, link: _Link, server: asyncio.StreamReader, to_client: asyncio.StreamWriter
    ) -> None:
        while data := await _read(server):
            if link.loses_reply:
                self.replies_lost += 1
                return
            if not link.is_silent:
                to_client.write(data)


async def _read(reader: asyncio.StreamReader) -> bytes:
    try:
        return await reader.read(65_536)
    except OSError:
        return b""
