"""The HTTP server: /healthz, /metrics, the webhook and the live table."""

import asyncio
import hmac
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Gauge, ProcessCollector, generate_latest
from pydantic import SecretStr

from durak_bot.chat.metrics import ChatMetrics
from durak_bot.config import Settings
from durak_bot.errors import HostError
from durak_bot.store import Database, StoreUnavailable, tables

# Twice the largest update. Telegram resends a refused one for a day, which stops every clock.
LARGEST_BODY = 2 * 512 * 1024
READ_SECONDS = 2.0
# For a request's head to arrive, and as long again for its body.
REQUEST_SECONDS = 20.0
# After a restart, every open page comes back at once.
BACKLOG = 2048
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")
_CLIENTS_FAULTS = (HttpProcessingError, web.RequestPayloadError)

log = logging.getLogger(__name__)
# Anybody can send rubbish, and its traceback would quote it.
log.addFilter(lambda line: not (line.exc_info and isinstance(line.exc_info[1], _CLIENTS_FAULTS)))


class Metrics(ChatMetrics):
    def __init__(self) -> None:
        super().__init__()
        registry = self.registry
        ProcessCollector(registry=registry)
        self.moves = Counter("durak_moves", "Moves saved", registry=registry)
        self.sockets = Gauge("durak_live_sockets", "Sockets of the live table", registry=registry)
        self.open_tables = Gauge("durak_open_tables", "Open tables", ["status"], registry=registry)


@asynccontextmanager
async def serving(
    settings: Settings,
    problems: Callable[[], Awaitable[list[str]]],
    metrics: Metrics,
    database: Database,
    routes: Iterable[web.RouteDef],
) -> AsyncIterator[None]:
    # Anybody may ask, and each probe writes: one at a time leaves the database to the games.
    probing = asyncio.Lock()

    async def health(_request: web.Request) -> web.Response:
        async with probing:
            found = await problems()
        return web.Response(status=503 if found else 200, text="\n".join(found or ["ok"]) + "\n")

    async def figures(request: web.Request) -> web.Response:
        if settings.metrics_token and not _bears(request, settings.metrics_token):
            raise web.HTTPUnauthorized(headers={"WWW-Authenticate": "Bearer"})
        if not settings.metrics_token and any(name in request.headers for name in _PROXY_HEADERS):
            raise web.HTTPNotFound  # it may have come from anybody
        with suppress(StoreUnavailable, TimeoutError):
            async with asyncio.timeout(READ_SECONDS), database.read() as connection:
                for status, count in (await tables.count_open(connection)).items():
                    metrics.open_tables.labels(status).set(count)
        headers = {"Content-Type": CONTENT_TYPE_LATEST}
        return web.Response(body=generate_latest(metrics.registry), headers=headers)

    app = web.Application(client_max_size=LARGEST_BODY, middlewares=[_drop_stalled_body])
    app.router.add_get("/healthz", health)
    if settings.serves_metrics:
        app.router.add_get("/metrics", figures)
    app.add_routes(routes)
    host, port = settings.http_host, settings.http_port
    runner = web.AppRunner(
        app, access_log=None, logger=log, keepalive_timeout=REQUEST_SECONDS, shutdown_timeout=0.5
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, backlog=BACKLOG).start()
        except OSError as error:
            raise HostError(
                f"Cannot listen on {host}:{port}: {error.strerror}. Change HTTP_HOST or HTTP_PORT."
            ) from None
        yield
    finally:
        await runner.cleanup()


@web.middleware
async def _drop_stalled_body(request: web.Request, handler: Handler) -> web.StreamResponse:
    if request.transport and not request.content.is_eof():
        deadline = asyncio.get_running_loop().call_later(REQUEST_SECONDS, request.transport.abort)
        request.content.on_eof(deadline.cancel)
    return await handler(request)


def _bears(request: web.Request, token: SecretStr) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    is_same = hmac.compare_digest(given.encode(errors="replace"), token.get_secret_value().encode())
    return is_same and scheme.lower() == "bearer"
