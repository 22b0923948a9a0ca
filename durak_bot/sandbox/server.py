"""The HTTP side: reading a request, latency, faults and the reply."""

import asyncio
import contextlib
import inspect
import json
import logging
from collections.abc import Callable, Mapping
from typing import Any

from aiohttp import BodyPartReader, web

from . import schema
from .calls import NO_REPLY, Call, Counts
from .errors import ApiError, Json, bad_request
from .faults import Fault, Faults, Rule
from .files import Upload
from .limits import Held
from .world import World

HOST = "127.0.0.1"
MAX_REQUEST_BYTES = 50 * 2**20
BACKLOG = 1024
PROXY_PAGE = "<html><body><h1>Bad Gateway</h1></body></html>"

Method = Callable[[Json], Any]
_Strike = tuple[Rule, Fault] | None

log = logging.getLogger(__name__)


class Server:
    def __init__(
        self,
        world: World,
        faults: Faults,
        methods: Mapping[str, Method],
        *,
        token: str,
        port: int,
        keep_log: bool,
    ) -> None:
        self.token = token
        self.port = port
        self.calls: list[Call] = []
        self.counts = Counts()
        self._world = world
        self._faults = faults
        self._methods = methods
        self._names = {name.lower(): name for name in methods}
        self._keep_log = keep_log
        self._runner: web.AppRunner | None = None
        self._in_transit: set[asyncio.Task[tuple[Call, _Strike]]] = set()

    async def start(self) -> None:
        if self._runner:
            return
        app = web.Application(client_max_size=MAX_REQUEST_BYTES)
        app.router.add_route("*", "/{path:.*}", self._handle)
        # No access log: every path holds the token.
        runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.TCPSite(runner, HOST, self.port, backlog=BACKLOG).start()
        except OSError:
            await runner.cleanup()
            raise
        self._runner, self.port = runner, runner.addresses[0][1]

    async def stop(self) -> None:
        runner, self._runner = self._runner, None
        if runner is None:
            return
        await close_at_once(runner)
        for task in self._in_transit:
            task.cancel()
        await asyncio.gather(*self._in_transit, return_exceptions=True)

    async def _handle(self, request: web.Request) -> web.Response:
        prefix, _, name = request.path.removeprefix("/").partition("/")
        method = self._names.get(name.lower(), name)
        params: Json = {}
        refusal = None
        try:
            if prefix.startswith("bot") and prefix != f"bot{self.token}":
                raise ApiError(401, "Unauthorized")
            if not prefix.startswith("bot") or method not in self._methods:
                raise ApiError(404, "Not Found")
            params = await _read_params(request)
            params = schema.decode(method, params)
        except ApiError as error:
            refusal = error
        chat_id = params.get("chat_id") if type(params.get("chat_id")) is int else None
        strike = self._faults.pick(method, chat_id, params)
        work = self._perform(method, params, chat_id, refusal, strike)
        may_be_held = self._world.flood.limits.hold_seconds
        if method != "getUpdates" and (strike or self._world.latency or may_be_held):
            # A request on its way takes effect even if its sender has given up or died.
            task = asyncio.create_task(work)
            self._in_transit.add(task)
            task.add_done_callback(self._in_transit.discard)
            call, strike = await asyncio.shield(task)
        else:
            call, strike = await work
        if self._world.latency:
            await asyncio.sleep(self._world.latency / 2)
        return await _respond(request, call, strike)

    async def _perform(
        self,
        method: str,
        params: Json,
        chat_id: int | None,
        refusal: ApiError | None,
        strike: _Strike,
    ) -> tuple[Call, _Strike]:
        fault = strike[1] if strike else None
        extra = (fault.seconds or 0) if fault and fault.kind == "delay" else 0
        if delay := self._world.latency / 2 + extra:
            await asyncio.sleep(delay)
        reply = None
        if fault is None or fault.effect:
            reply = refusal.to_json() if refusal else await self._run(method, params)
        if method == "getUpdates" and fault is None and self._faults.current_outage:
            # The outage began while this poll was open.
            strike = self._faults.pick(method, chat_id, params)
            fault = strike[1] if strike else None
        status = reply.get("error_code", 200) if reply else NO_REPLY
        if fault and fault.kind != "delay":
            status, reply = fault.status, fault.reply or reply
        call = Call(method, params, status, reply, self._world.clock.now(), chat_id, fault)
        self.counts[method, status] += 1
        if self._keep_log:
            self.calls.append(call)
        self._world.changed.fire()
        return call, strike

    async def _run(self, method: str, params: Json) -> Json:
        try:
            result = self._methods[method](params)
            return {"ok": True, "result": await result if inspect.iscoroutine(result) else result}
        except Held as held:
            await asyncio.sleep(held.seconds)
            return await self._run(method, params)
        except ApiError as error:
            return error.to_json()
        except Exception:
            log.exception("The sandbox or one of its listeners failed in %s", method)
            return ApiError(500, "Internal Server Error").to_json()


async def close_at_once(runner: web.AppRunner) -> None:
    """Cut open connections, since a long poll or a stream would never finish."""
    for site in runner.sites:
        await site.stop()
    for connection in runner.server.connections if runner.server else ():
        if connection.transport:
            connection.transport.abort()
    await runner.cleanup()


async def _respond(request: web.Request, call: Call, strike: _Strike) -> web.Response:
    if strike is None or strike[1].kind in ("error", "delay"):
        return web.json_response(call.reply, status=call.status)
    rule, fault = strike
    if fault.kind == "not_json":
        return web.Response(text=PROXY_PAGE, content_type="text/html", status=call.status)
    if fault.kind == "hang":
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(rule.lifted.wait(), fault.seconds)
    if request.transport:
        request.transport.abort()
    return web.Response()


async def _read_params(request: web.Request) -> Json:
    params: Json = dict(request.query)
    try:
        if request.content_type == "multipart/form-data":
            params.update(await _read_multipart(request))
        elif request.content_type == "application/json":
            body = json.loads(await request.read() or b"{}")
            if not isinstance(body, dict):
                raise bad_request("the request body must be a JSON object")
            params.update(body)
        else:
            params.update(await request.post())
    except web.HTTPRequestEntityTooLarge:
        raise ApiError(413, "Request Entity Too Large") from None
    except (ValueError, LookupError, RecursionError):
        raise bad_request("can't parse the request body") from None
    return params


async def _read_multipart(request: web.Request) -> Json:
    """In memory: `request.post()` would take each picture through a thread and a file."""
    parts: Json = {}
    reader = await request.multipart()
    while (part := await reader.next()) is not None:
        if not isinstance(part, BodyPartReader) or part.name is None:
            raise ValueError("a part without a name")
        data = bytes(await part.read())
        parts[part.name] = Upload(part.filename, data) if part.filename else data.decode()
    return parts
