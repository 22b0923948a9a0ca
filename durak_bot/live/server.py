"""A socket's life: signing in, the way of each message, and its last words."""

import asyncio
import logging
import sys
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, nullcontext, suppress
from functools import partial
from typing import Any

from aiohttp import WSCloseCode, web

from durak_bot.language.words import Words, words_for
from durak_bot.screens.names import refusal_details
from durak_bot.service import queries
from durak_bot.service.actions import Service
from durak_bot.service.feed import Change, Gap
from durak_bot.service.rate_limit import RateLimit
from durak_bot.store import StoreUnavailable
from durak_bot.table.refusals import Refusal
from durak_bot.table.requests import Play

from . import home, messages
from .attention import Attention
from .causes import MAY_RETRY, LiveCause
from .frame_writer import FrameWriter
from .frames import Json
from .halls import Halls
from .handlers import Handlers, is_slow
from .limits import SocketLimits
from .lobby import BotAddress
from .open_pages import OpenPages
from .page import Page
from .rooms import Rooms
from .signing_in import Door

log = logging.getLogger(__name__)

CLOSE_SECONDS = 1.0


class LiveServer:
    def __init__(
        self, service: Service, token: str, address: BotAddress, limits: SocketLimits
    ) -> None:
        self.limits = limits
        self.sockets = 0
        self._service = service
        self._bot = address.username
        self._door = Door(service, token, limits)
        self._rooms = Rooms(service, address)
        self._halls = Halls(service)
        self._attention = Attention(service, limits)
        self._handlers = Handlers(service, self._rooms, self._halls, self._attention, limits)
        self._pages = OpenPages(service, self._attention, limits, self._start)
        self._messages = RateLimit(limits.messages_per_second, limits.message_burst)
        self._writer = FrameWriter(limits)
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        try:
            with self._service.feed.followed_by(self._hear):
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._rooms.run())
                    tasks.create_task(self._halls.run())
                    tasks.create_task(self._pages.run())
                    tasks.create_task(self._writer.run())
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)

    @property
    def signing_in(self) -> int:
        return self._door.queuing

    def end_all(self) -> None:
        for page in self._pages:
            page.end()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            timeout=CLOSE_SECONDS,
            max_msg_size=self.limits.frame_bytes,
            compress=False,  # it would cost each socket more memory than all else together
            writer_limit=sys.maxsize,  # a write never waits: `FrameWriter` has a limit instead
        )
        with suppress(ConnectionError):
            await socket.prepare(request)
            if transport := request.transport:
                self.sockets += 1
                try:
                    post = partial(self._writer.add, socket, transport)
                    await _close(socket, await self._converse(socket, post))
                finally:
                    self.sockets -= 1
                    self._writer.cut_off_if_behind(transport)
                    transport.close()
        return socket

    async def _converse(
        self, socket: web.WebSocketResponse, post: Callable[[Json], None]
    ) -> Json | None:
        """Gives the last words, if the page should not simply connect again."""
        words = words_for(None)
        try:
            if self.sockets > self.limits.sockets:
                raise Refusal(LiveCause.CROWDED)
            hello = await self._door.hello(socket)
            words = words_for(hello.language)
            person = self._door.signed(hello)
            if not self._messages.allows(person.id):
                raise Refusal(LiveCause.SLOW_DOWN)
            async with AsyncExitStack() as staying:
                async with self._door.turn(socket):
                    person, _ = await queries.surroundings(self._service, person, person.id)
                    page = Page(socket, person, post)
                    words = page.words
                    self._pages.add(page)
                    staying.callback(self._remove, page)
                    await self._let_in(page, hello.ticket)
                await self._keep(page)
        except Refusal as refusal:
            text = self._text(words, refusal)
            return {"type": "farewell", "text": text, "retry": refusal.cause in MAY_RETRY}
        except (StoreUnavailable, TimeoutError):
            pass
        return None

    async def _let_in(self, page: Page, ticket: str | None) -> None:
        if ticket:
            await self._handlers.enter(page, ticket)
        else:
            await queries.require_welcome(self._service, page.actor.person.id, None)
        person = page.actor.person
        page.agenda = await home.agenda_of(self._service, page.words, person.id)
        welcome: Json = {"language": page.words.language, "beat": self.limits.idle_beat}
        welcome |= {"settings": home.settings_of(person), "reachable": person.reachable}
        page.send({"type": "welcome", **welcome, **page.agenda})

    async def _keep(self, page: Page) -> None:
        reading = self._start(self._read(page))
        try:
            await page.has_ended.wait()
        finally:
            reading.cancel()
            await asyncio.wait([reading])
        if page.refusal:
            raise page.refusal

    def _remove(self, page: Page) -> None:
        page.end()
        self._rooms.leave(page)
        self._halls.leave(page)
        self._pages.remove(page)

    async def _list_tables_again(self, page: Page) -> None:
        with suppress(StoreUnavailable):
            async with page.in_order:
                await self._handlers.tell_agenda(page)

    def _hear(self, news: Change | Gap) -> None:
        """A page follows its own series by itself, and is told here of its person's others."""
        if isinstance(news, Change):
            for page in self._pages.of(news.people):
                if page.table is None or page.table.series != news.series_id:
                    self._start(self._list_tables_again(page))

    async def _read(self, page: Page) -> None:
        try:
            with suppress(ConnectionError):
                while True:
                    self._take(page, await page.read())
        except Refusal as refusal:
            page.end(refusal)
        finally:
            page.end()

    def _take(self, page: Page, message: messages.Message) -> None:
        is_allowed = self._messages.allows(page.actor.person.id)
        if not is_allowed or page.requests >= self.limits.requests_at_once:
            raise Refusal(LiveCause.SLOW_DOWN)
        match message:
            case messages.Look():
                self._attention.look(page, message.frame)
            case messages.PageRequest():
                self._attention.touch(page)
                page.requests += 1
                # Apart from the socket, whose closing must not cut an action short.
                self._start(self._answer(page, message))
            case messages.Touch():
                self._attention.touch(page)
            case messages.Hide():
                self._start(self._attention.look_away(page))
            case messages.Hello():
                raise Refusal(LiveCause.MALFORMED)

    async def _answer(self, page: Page, request: messages.PageRequest) -> None:
        try:
            async with nullcontext() if is_slow(request) else page.in_order:
                answer = {"type": "done", **(await self._handlers.handle(page, request) or {})}
        except Refusal as refusal:
            answer = {"type": "refused", "text": self._text(page.words, refusal)}
        except StoreUnavailable:
            # Never a refusal: this, or an earlier sending of it, may have been committed.
            answer = {"type": "later", "text": page.words.plain(LiveCause.NOT_YET_SAVED.text_key)}
        except Exception:
            log.exception("A request from the live table has failed")
            answer = {"type": "refused", "text": page.words.plain(LiveCause.FAULT.text_key)}
        page.requests -= 1
        page.send(answer | {"id": request.id})
        is_move = isinstance(request, messages.Submit) and isinstance(request.request, Play)
        if is_move and answer["type"] == "done":
            self._messages.refund(page.actor.person.id)

    def _start(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)
        return task

    def _text(self, words: Words, refusal: Refusal) -> str:
        return words.plain(refusal.cause.text_key, **refusal_details(refusal), bot=self._bot, at="")


async def _close(socket: web.WebSocketResponse, last_words: Json | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(CLOSE_SECONDS):
            if last_words:
                await socket.send_json(last_words)
            code = WSCloseCode.POLICY_VIOLATION if last_words else WSCloseCode.TRY_AGAIN_LATER
            await socket.close(code=code)
