"""The demo page's HTTP side."""

import contextlib
import json
import os
from dataclasses import asdict
from importlib import resources
from typing import Self, TypeVar
from urllib.parse import quote

from aiohttp import web
from aiohttp.typedefs import Handler
from yarl import URL

from ..chats import Chat
from ..errors import Json
from ..links import deep_link, shared_link
from ..markup import utf16_length
from ..messaging import MAX_TEXT
from ..sandbox import Sandbox
from ..server import HOST, close_at_once
from ..users import User
from .snapshot import snapshot

T = TypeVar("T")

# Name, language, and whether they have started the bot.
PEOPLE = (
    ("Alice", "en", True),
    ("Борис", "ru", True),
    ("Оксана", "uk", True),
    ("Sam", "en", False),
    ("Вера", "ru", False),
)
ANSWER_SECONDS = 15
MAX_QUERY = 256
MAX_REQUEST_BYTES = 64 * 2**10
OWN_HOSTS = (HOST, "localhost")
STATIC = {
    "index.html": "text/html",
    "style.css": "text/css",
    "app.js": "text/javascript",
    "composer.js": "text/javascript",
    "dom.js": "text/javascript",
    "inline.js": "text/javascript",
    "messages.js": "text/javascript",
    "mini_app.js": "text/javascript",
    "times.js": "text/javascript",
    "icon.svg": "image/svg+xml",
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Demo:
    """Fills a sandbox with a group of people, and serves their chats inside `async with`."""

    def __init__(self, sandbox: Sandbox, *, port: int = 0) -> None:
        self.port = port
        self.people = [
            sandbox.add_user(name, language=language, started=started)
            for name, language, started in PEOPLE
        ]
        self.group = sandbox.add_group("Card night", self.people)
        self.group.add_bot(self.people[0])
        self.friends = sandbox.add_group("Old friends", self.people)  # without the bot
        self._sandbox = sandbox
        app = web.Application(middlewares=[_own_pages_only], client_max_size=MAX_REQUEST_BYTES)
        app.on_response_prepare.append(self._add_headers)
        app.add_routes(
            [
                web.get("/events", self._events, allow_head=False),
                web.get("/files/{id}", self._file),
                web.post("/say", self._say),
                web.post("/tap", self._tap),
                web.post("/query", self._query),
                web.post("/open", self._open),
                web.post("/launch", self._launch),
                web.post("/allow-writing", self._allow_writing),
                web.get("/", _static),
                web.get("/{name}", _static),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True)

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.port}"

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, HOST, self.port).start()
        except OSError as error:
            await self._runner.cleanup()
            reason = os.strerror(error.errno) if error.errno else error
            raise OSError(
                error.errno, f"cannot serve the demo on port {self.port}: {reason}"
            ) from None
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *exception: object) -> None:
        await close_at_once(self._runner)

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """Server-sent events, each the whole state, so that a page can never fall out of step."""
        stream = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await stream.prepare(request)
        shown = None
        with contextlib.suppress(ConnectionError):
            while True:
                changed = self._sandbox.changed()
                state = snapshot(self._sandbox, self.group, self.friends, self.people)
                if state != shown:
                    shown = state
                    await stream.write(f"data: {json.dumps(state)}\n\n".encode())
                await changed
        return stream

    async def _file(self, request: web.Request) -> web.Response:
        file = self._sandbox.file(request.match_info["id"])
        if file is None:
            raise web.HTTPNotFound
        if file.kind == "photo":
            kind = "image/png" if file.data.startswith(b"\x89PNG") else "image/jpeg"
            return web.Response(body=file.data, content_type=kind)
        disposition = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(body=file.data, headers={"Content-Disposition": disposition})

    async def _say(self, request: web.Request) -> web.Response:
        person, body = await self._read(request)
        text = _sendable(_field(body, "text", str))
        person.say(self._chat(person, body), text)
        return web.json_response({})

    async def _tap(self, request: web.Request) -> web.Response:
        person, body = await self._read(request)
        message = self._chat(person, body).find(_field(body, "message", int))
        if message is None:
            raise web.HTTPNotFound(text="That message is gone.")
        tap = person.tap_data(message, _field(body, "data", str))
        try:
            answer = await tap.wait(ANSWER_SECONDS)
        except TimeoutError:
            raise web.HTTPGatewayTimeout(text="The bot did not answer.") from None
        return web.json_response(asdict(answer))

    async def _query(self, request: web.Request) -> web.Response:
        """What the bot offers for the words after its name. With `pick`, that one is sent."""
        person, body = await self._read(request)
        chat, text = self._chat(person, body), _field(body, "text", str)
        try:
            results = await person.query(text[:MAX_QUERY])
        except (TimeoutError, ValueError):
            raise web.HTTPGatewayTimeout(text="The bot did not answer.") from None
        for place, result in enumerate(results):
            if place == body.get("pick"):
                person.send_inline(chat, result)
        return web.json_response([[result.title, result.description] for result in results])

    async def _open(self, request: web.Request) -> web.Response:
        """Follow a link. Someone new to the bot has to press Start first."""
        person, body = await self._read(request)
        url = _field(body, "url", str)
        if shared := shared_link(url):
            # Telegram asks which chat to send it to. Here it goes to the group.
            person.say(self.group, _sendable(f"{shared.url}\n{shared.text}"))
            return web.json_response({"chat": "group", "needs_start": False})
        try:
            link = deep_link(url, self._sandbox.bot_username)
        except ValueError:
            link = None
        if link is None:
            raise web.HTTPBadRequest(text=f"This link leads outside the demo: {url}")
        in_group = link.action == "startgroup"
        needs_start = not (in_group or person.started or body.get("start"))
        if not needs_start:
            person.open_link(url, self.group)
        chat = "group" if in_group else "private"
        return web.json_response({"chat": chat, "needs_start": needs_start})

    async def _launch(self, request: web.Request) -> web.Response:
        """The signed address of the bot's Mini App."""
        person, body = await self._read(request)
        url = _field(body, "url", str)
        try:
            return web.json_response({"url": person.launch(url)})
        except ValueError:
            raise web.HTTPBadRequest(text="That link opens no Mini App.") from None

    async def _allow_writing(self, request: web.Request) -> web.Response:
        person, _ = await self._read(request)
        person.allow_writing()
        return web.json_response({})

    async def _add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)
        if mini_app := self._sandbox.main_web_app:
            response.headers["Content-Security-Policy"] += f"; frame-src {URL(mini_app).origin()}"

    async def _read(self, request: web.Request) -> tuple[User, Json]:
        # Another site cannot send this type without a preflight request, which is refused.
        if request.content_type != "application/json":
            raise web.HTTPUnsupportedMediaType(text="Send JSON.")
        try:
            body = json.loads(await request.read())
            json.dumps(body, ensure_ascii=False).encode()  # Refuses half of a surrogate pair.
        except (ValueError, RecursionError):
            body = None
        if not isinstance(body, dict):
            raise web.HTTPBadRequest(text="Send a JSON object, in UTF-8.")
        person_id = _field(body, "person", int)
        for person in self.people:
            if person.id == person_id:
                return person, body
        raise web.HTTPNotFound(text="There is no such person.")

    def _chat(self, person: User, body: Json) -> Chat:
        chats = {"group": self.group, "friends": self.friends, "private": person.chat}
        if (chat := chats.get(_field(body, "chat", str))) is None:
            raise web.HTTPNotFound(text="There is no such chat.")
        return chat


def _field(body: Json, name: str, kind: type[T]) -> T:
    value = body.get(name)
    if not isinstance(value, kind):
        raise web.HTTPBadRequest(text=f'The field "{name}" must be of type {kind.__name__}.')
    return value


def _sendable(text: str) -> str:
    if not text.strip() or utf16_length(text) > MAX_TEXT:
        raise web.HTTPBadRequest(text=f"A message has 1 to {MAX_TEXT} characters.")
    return text


async def _static(request: web.Request) -> web.Response:
    name = request.match_info.get("name", "index.html")
    if name not in STATIC:
        raise web.HTTPNotFound
    body = (resources.files(__package__) / "static" / name).read_bytes()
    return web.Response(body=body, content_type=STATIC[name], charset="utf-8")


@web.middleware
async def _own_pages_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Keeps out other sites open in the same browser, also those that rebind their name to here."""
    host = request.headers.get("Host", "")
    own_origin = f"http://{host}"
    if host.partition(":")[0] not in OWN_HOSTS or (
        request.headers.get("Origin", own_origin) != own_origin
    ):
        raise web.HTTPForbidden(text="The demo answers only its own page.")
    return await handler(request)
