"""One socket with somebody signed in at it, and what it has been sent."""

import asyncio
import math
import secrets
from collections.abc import AsyncIterator, Callable, Iterable
from time import monotonic
from typing import NamedTuple

from aiohttp import web

from durak_bot.language.words import words_for
from durak_bot.service.actions import Service
from durak_bot.table.clock import Shown
from durak_bot.table.phases import Table
from durak_bot.table.refusals import Refusal
from durak_bot.table.rights import Actor, Via
from durak_bot.table.seats import Person, Seat

from . import messages
from .frames import Json

ONLOOKERS_AT_ONCE = 4
_PAUSE_SECONDS, _MOST_PAUSES = 0.001, 8


async def unhurried(service: Service, pages: Iterable["Page"]) -> AsyncIterator["Page"]:
    """A few at a time and between actions, so that a crowd of onlookers slows no player."""
    for count, page in enumerate(list(pages), 1):
        yield page
        for _ in range(_MOST_PAUSES if count % ONLOOKERS_AT_ONCE == 0 else 0):
            await asyncio.sleep(_PAUSE_SECONDS)
            if not service.is_busy:
                break


class SentTurn(NamedTuple):
    id: int
    frame: int  # the first that had it
    at: float


class SharedState:
    """A part of the state that many pages have. It is compared with the one before only once."""

    def __init__(self, parts: Json) -> None:
        self.parts = parts
        self._changes: tuple[Json | None, Json] = None, {}

    def changes_since(self, known: Json) -> Json:
        if self._changes[0] is not known:
            self._changes = known, _changes(known, self.parts)
        return self._changes[1]


def _changes(known: Json, state: Json) -> Json:
    return {name: part for name, part in state.items() if known.get(name, ...) != part}


class Page:
    def __init__(
        self, socket: web.WebSocketResponse, person: Person, post: Callable[[Json], None]
    ) -> None:
        self.name = secrets.token_hex(6)
        self.socket = socket
        self.actor = Actor(person, Via.PAGE)
        self.words = words_for(person.speaks).in_character
        self.table: Table | None = None  # as it was last sent
        self.agenda: Json = {}  # as it was last sent
        self.hall: tuple[int, int] | None = None  # a tournament, and the version last sent
        self.is_watcher = False
        self.turn: SentTurn | None = None
        self.drawn: Shown | None = None  # set once the page has drawn that turn
        self.is_looking = False
        self.told_look = 0, 0.0  # the table of which the chat was last told that, and when
        self.is_unattended = False  # a turn got no touch, and none has come since
        self.heard_at = self.looked_at = self.touched_at = self.sent_at = monotonic()
        self.requests = 0
        self.in_order = asyncio.Lock()
        self._frames = 0
        self._shared: Json = {}
        self._own: Json = {}
        self._clocks_key: object = None
        self._post = post
        self.has_ended = asyncio.Event()
        self.refusal: Refusal | None = None

    @property
    def seat(self) -> Seat | None:
        return self.table.seat_of(self.actor.person.id) if self.table else None

    @property
    def undrawn_since(self) -> float:
        return self.turn.at if self.turn and not self.drawn else math.inf

    def send(self, frame: Json) -> None:
        self.sent_at = monotonic()
        self._post(frame)

    def show(
        self, table: Table, shared: SharedState, own: Json, clocks: list[Json], clocks_key: object
    ) -> None:
        """Send the parts of the state that differ from what the page has, if there are any."""
        is_same_table = self.table is not None and self.table.id == table.id
        self.table = table
        changes = shared.changes_since(self._shared) | _changes(self._own, own)
        self._shared, self._own = shared.parts, own
        if clocks_key != self._clocks_key:
            changes["clocks"], self._clocks_key = clocks, clocks_key
        if not changes:
            return
        self._frames += 1
        turn = table.turn_of(seat) if (seat := self.seat) else None
        if turn is None:
            self.turn = self.drawn = None
        elif not (is_same_table and self.turn and self.turn.id == turn.id):
            since = min(self.undrawn_since, monotonic())
            self.turn, self.drawn = SentTurn(turn.id, self._frames, since), None
        self.send({"type": "state", "frame": self._frames, **changes})

    def clear(self) -> None:
        """It is at no table."""
        self.table = self.turn = self.drawn = self._clocks_key = None
        self._shared, self._own = {}, {}

    def end(self, refusal: Refusal | None = None) -> None:
        """Have the socket closed. Without a refusal, the page connects again."""
        self.refusal = self.refusal or refusal
        self.has_ended.set()

    async def read(self) -> messages.Message:
        message = await messages.receive(self.socket)
        self.heard_at = monotonic()
        return message
