"""Delivery of updates to a webhook."""

import asyncio
import ipaddress
from collections import deque

import aiohttp
from yarl import URL

from .errors import Json
from .faults import Faults
from .updates import Pending
from .world import World

SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
FIRST_RETRY_SECONDS = 0.05
LAST_RETRY_SECONDS = 2.0
TIMEOUT_SECONDS = 60


def loopback_target(url: URL) -> URL | None:
    """Where to connect, if that is this machine. No name is ever looked up."""
    if url.host == "localhost":
        return url.with_host("127.0.0.1")
    try:
        return url if ipaddress.ip_address(url.host or "").is_loopback else None
    except ValueError:
        return None


class Webhook:
    """Posts each lane's updates in order, lanes side by side, until each gets a 2xx."""

    def __init__(self, world: World, faults: Faults) -> None:
        self.url = ""
        self._world = world
        self._faults = faults
        self._target: URL | None = None
        self._headers: dict[str, str] = {}
        self._max_connections = 0
        self._connections = asyncio.Semaphore()
        self._last_error: Json = {}
        self._lanes: dict[int, deque[Pending]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._session: aiohttp.ClientSession | None = None

    def start(self, url: str, secret: str | None, max_connections: int) -> None:
        self.stop()
        self.url = url
        self._target = loopback_target(URL(url))
        self._headers = {SECRET_HEADER: secret} if secret else {}
        self._max_connections = max_connections
        self._connections = asyncio.Semaphore(max_connections)
        self._world.updates.on_push = self._enqueue
        for entry in self._world.updates.pending():
            self._enqueue(entry)

    def stop(self) -> None:
        self.url = ""
        self._last_error = {}
        self._lanes = {}
        self._world.updates.on_push = None
        for task in self._tasks:
            task.cancel()

    async def close(self) -> None:
        self.stop()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._session:
            await self._session.close()

    def info(self) -> Json:
        updates = self._world.updates
        info: Json = {
            "url": self.url,
            "has_custom_certificate": False,
            "pending_update_count": len(updates.pending()),
            **self._last_error,
        }
        if self.url:
            info["max_connections"] = self._max_connections
        if updates.allowed:
            info["allowed_updates"] = updates.allowed
        return info

    def _enqueue(self, entry: Pending) -> None:
        if self._target is None:
            self._note_error("The sandbox delivers to loopback only")
        elif entry.lane in self._lanes:
            self._lanes[entry.lane].append(entry)
        else:
            self._lanes[entry.lane] = deque([entry])
            task = asyncio.create_task(self._drain(entry.lane, self._target))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def _drain(self, lane: int, target: URL) -> None:
        entries = self._lanes[lane]
        while entries:
            await self._deliver(entries.popleft(), target)
        del self._lanes[lane]

    async def _deliver(self, entry: Pending, target: URL) -> None:
        pause = FIRST_RETRY_SECONDS
        while self._world.updates.is_pending(entry):
            if outage := self._faults.current_outage:
                await outage.lifted.wait()
                continue
            async with self._connections:
                error = await self._post(entry.update, target)
            if error is None:
                self._world.updates.confirm(entry)
                self._world.changed.fire()
                return
            self._note_error(error)
            await asyncio.sleep(pause)
            pause = min(2 * pause, LAST_RETRY_SECONDS)

    async def _post(self, update: Json, target: URL) -> str | None:
        if self._session is None:
            self._session = aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(TIMEOUT_SECONDS))
        if self._world.latency:
            await asyncio.sleep(self._world.latency / 2)
        try:
            async with self._session.post(
                target, json=update, headers=self._headers, allow_redirects=False
            ) as response:
                await response.read()
        except TimeoutError:
            return "Read timeout expired"
        except aiohttp.ClientError:
            return "Connection failed"
        if 200 <= response.status < 300:
            return None
        return f"Wrong response from the webhook: {response.status} {response.reason}"

    def _note_error(self, text: str) -> None:
        self._last_error = {"last_error_date": self._world.clock.date(), "last_error_message": text}
        self._world.changed.fire()
