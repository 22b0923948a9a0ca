"""Two workers behind a balancer, and killing the one that sends."""

import asyncio
import itertools
import random
import time
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiohttp
from aiohttp import web
from prometheus_client.parser import text_string_to_metric_families
from prometheus_client.samples import Sample

from durak_bot.chat.intake.webhook import SECRET_HEADER
from durak_bot.sandbox import Sandbox

from .crowd import CLOCK_SETTINGS, Crowd
from .harness import NO_LIMITS, BotProcess, free_port

LOOK_EVERY_SECONDS = 0.05
PATIENCE_SECONDS = 90


@asynccontextmanager
async def balancer(ports: Sequence[int]) -> AsyncIterator[str]:
    """Passes each update to the next local port that replies. Yields the webhook's URL."""
    turns = itertools.count()

    async def forward(request: web.Request) -> web.Response:
        body, first = await request.read(), next(turns) % len(ports)
        headers = {SECRET_HEADER: request.headers.get(SECRET_HEADER, "")}
        for port in (*ports[first:], *ports[:first]):
            with suppress(aiohttp.ClientError):
                url = f"http://127.0.0.1:{port}/updates"
                async with session.post(url, data=body, headers=headers) as reply:
                    return web.Response(status=reply.status)
        return web.Response(status=502)

    app = web.Application()
    app.add_routes([web.post("/updates", forward)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    async with aiohttp.ClientSession() as session:
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            yield f"http://127.0.0.1:{runner.addresses[0][1]}/updates"
        finally:
            await runner.cleanup()


async def scrape(port: int) -> list[Sample]:
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as reply:
        families = text_string_to_metric_families(await reply.text())
    return [sample for family in families for sample in family.samples]


def total(samples: list[Sample], name: str, **labels: str) -> float:
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


class Pair:
    """Two workers, known only by what their /metrics say."""

    def __init__(self, workers: dict[int, BotProcess]) -> None:
        self.by_port = workers

    @property
    def log(self) -> str:
        return "".join(worker.log for worker in self.by_port.values())

    async def sender_first(self) -> list[int]:
        """Their ports, once both are up."""
        for worker in self.by_port.values():
            await worker.is_running()
        sending = await _watch(list(self.by_port), lambda samples: total(samples, "durak_sending"))
        return sorted(self.by_port, key=lambda port: port != sending)

    async def kill_the_sender(self) -> float:
        """Returns the seconds until Telegram took a message from the other. Restarts the dead."""
        # Both must be taking updates.
        for port in self.by_port:
            await _watch([port], lambda samples: total(samples, "durak_updates_total"))
        sending = await _watch(list(self.by_port), lambda samples: total(samples, "durak_sending"))
        (other,) = self.by_port.keys() - {sending}
        sent_before = _sent(await scrape(other))
        killed_at = time.monotonic()
        await self.by_port[sending].kill()
        await _watch([other], lambda samples: _sent(samples) > sent_before)
        gap = time.monotonic() - killed_at
        await self.by_port[sending].start()
        return gap


def _sent(samples: list[Sample]) -> float:
    methods = ("sendMessage", "sendPhoto", "editMessageText", "editMessageMedia")
    return sum(total(samples, "durak_api_calls_total", method=m, status="200") for m in methods)


async def _watch(ports: list[int], holds: Callable[[list[Sample]], object]) -> int:
    """Wait for a worker of whose figures this holds. Returns its port."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        while True:
            for port in ports:
                with suppress(aiohttp.ClientError):
                    if holds(await scrape(port)):
                        return port
            await asyncio.sleep(LOOK_EVERY_SECONDS)


@asynccontextmanager
async def two_workers(
    tg: Sandbox,
    folder: Path,
    database_url: str,
    settings: Mapping[str, object] = NO_LIMITS | CLOCK_SETTINGS,
) -> AsyncIterator[Pair]:
    ports = free_port(), free_port()
    async with AsyncExitStack() as stack:
        url = await stack.enter_async_context(balancer(ports))
        settings = {"database_url": database_url, "webhook_url": url, **settings}
        workers = {
            port: BotProcess(tg, folder, name=f"worker-{port}", http_port=port, **settings)
            for port in ports
        }
        for worker in workers.values():
            await stack.enter_async_context(worker)
        yield Pair(workers)


async def play_and_kill(crowd: Crowd, pair: Pair, kills: int, at_once: int) -> list[float]:
    """Games go on until the last kill is over. Returns each kill's gap in sending."""
    rng, gaps = random.Random(crowd.seed), []
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(crowd.play(at_once, lambda: len(gaps) == kills))
        for _ in range(kills):
            await crowd.more_taps(rng.randint(10 * at_once, 20 * at_once), PATIENCE_SECONDS)
            gaps.append(await pair.kill_the_sender())
    return gaps
