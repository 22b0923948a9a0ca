"""Players at the live table, who speak through its socket as its page does."""

import asyncio
import itertools
import json
import secrets
import time
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qs, urlsplit

import aiohttp

BEAT_SECONDS = 3.0


def opening(user, message):
    """The address that Open table on this message loads for the user."""
    button = next(b for b in message.buttons if b.web_app or "startapp=" in (b.url or ""))
    return user.launch(button.web_app or button.url)


def hello_for(url):
    parts = urlsplit(url)
    query = parse_qs(parts.query)
    (ticket,) = query.get("table") or query.get("tgWebAppStartParam") or [None]
    (init_data,) = parse_qs(parts.fragment)["tgWebAppData"]
    return {"type": "hello", "init_data": init_data, "ticket": ticket}


def socket_for(url):
    parts = urlsplit(url)
    return f"ws://{parts.netloc}{parts.path.rstrip('/')}/socket"


def pick_move(state, rng):
    """A card if one can be played, most of the time, so that games are short."""
    cards = [move for move in state["moves"] if " " in move]
    if cards and rng.random() < 0.9:
        return cards[0] if rng.random() < 0.7 else rng.choice(cards)
    return rng.choice(state["moves"])


def move_request(state, move):
    seen = sum(map(len, state["pairs"]))
    position = {"table": state["table"], "bout": state["bout"], "cards_seen": seen}
    return {"type": "play", "move": move, **position}


class LivePage:
    """One socket. While `looks` is true, it says what it has drawn, as a visible page does."""

    def __init__(self, socket, looks=True, listener=None):
        self.socket = socket
        self.looks = looks
        self.frames = []
        self.state = None
        self.farewell = None
        self.is_closed = False
        self._listener = listener or self.frames.append
        self._answers = {}
        self._is_welcome = False
        self._idle_beat, self._looked_at = BEAT_SECONDS, 0.0
        self._news = asyncio.Event()
        self._ids = (f"{secrets.token_hex(6)}-{number}" for number in itertools.count())

    @classmethod
    @asynccontextmanager
    async def open(cls, session, url, hello=None, **options):
        """Connect and sign in. The page is given once it is welcomed or turned away."""
        async with session.ws_connect(socket_for(url)) as socket:
            page = cls(socket, **options)
            await page.send(hello or hello_for(url))
            loops = [asyncio.create_task(loop()) for loop in (page._read, page._beat)]
            try:
                await page.until(lambda: page._is_welcome or page.is_closed)
                yield page
            finally:
                for loop in loops:
                    loop.cancel()
                await asyncio.gather(*loops, return_exceptions=True)

    async def send(self, message):
        await self.socket.send_str(json.dumps(message))

    async def until(self, check, timeout=30):
        """Raises ConnectionError if the socket closes first."""
        async with asyncio.timeout(timeout):
            while not (value := check()):
                if self.is_closed:
                    raise ConnectionResetError(self.farewell)
                await self._news.wait()
        return value

    async def ask(self, request, timeout=30):
        request = {"id": next(self._ids), **request}
        await self.send(request)
        return await self.until(lambda: self._answers.pop(request["id"], None), timeout)

    async def press(self, kind, **details):
        return await self.ask({"type": kind, "table": self.state["table"], **details})

    async def play(self, move, **details):
        return await self.ask(move_request(self.state, move) | details)

    async def hide(self):
        self.looks = False
        await self.send({"type": "hide"})

    async def look(self):
        self._looked_at = time.monotonic()
        await self.send({"type": "look", "frame": self.state["frame"]})

    async def play_to_the_end(self, rng):
        while await self.until(lambda: self.state["task"] or self.state["result"]):
            if self.state["result"]:
                break
            await self.play(pick_move(self.state, rng))
        return self.state["result"]

    async def _read(self):
        try:
            async for message in self.socket:
                if message.type == aiohttp.WSMsgType.TEXT:
                    await self._hear(json.loads(message.data))
                self._announce()
        finally:
            self.is_closed = True
            self._announce()

    async def _hear(self, frame):
        before = self.state or {}
        if frame["type"] == "state":  # it holds only what has changed
            frame = self.state = before | frame
        self._listener(frame)
        if frame["type"] == "state":
            if self.looks and (frame["task"] or before.get("table") != frame["table"]):
                with suppress(ConnectionError):
                    await self.look()
        elif frame["type"] == "farewell":
            self.farewell = frame
        elif frame["type"] == "welcome":
            self._is_welcome, self._idle_beat = True, frame.get("beat", BEAT_SECONDS)
        elif "id" in frame:
            self._answers[frame["id"]] = frame

    def _announce(self):
        self._news.set()
        self._news.clear()

    async def _beat(self):
        while True:
            beat = BEAT_SECONDS if self.state and self.state["task"] else self._idle_beat
            if (wait := self._looked_at + beat - time.monotonic()) > 0:
                await asyncio.sleep(min(wait, BEAT_SECONDS))
            elif self.looks and self.state:
                await self.look()
            else:
                await asyncio.sleep(BEAT_SECONDS)
