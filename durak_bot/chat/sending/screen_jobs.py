"""Keeping a table's messages true. Each is drawn when it may be sent, so changes merge."""

import math
import time
from collections.abc import Callable, Mapping

from telegram.error import TelegramError, TimedOut

from durak_bot.chat.screens.content import Content
from durak_bot.rules import legal_moves
from durak_bot.service.table import Table
from durak_bot.store.screens import ScreenRow

from ..failures import Failure, classify
from .budgets import IDLE_HAND_EVERY, Kind
from .lanes import Job
from .plan import Place, Role, places
from .post import Post

# A player who tapped this recently is looking, and the hand must not jump under their thumb.
LOOKING_SECONDS = 15.0
LIFETIME_SECONDS = 24 * 3600.0


class Display:
    """All the messages of one table."""

    def __init__(
        self,
        post: Post,
        table: Table,
        rows: Mapping[str, ScreenRow],
        on_idle: Callable[[int], None],
    ) -> None:
        self.post = post
        self.table = table
        self.changed_at = time.monotonic()
        self._rows = dict(rows)
        self._screens: dict[str, Screen] = {}
        self._busy: set[Job] = set()
        self._on_idle = on_idle

    @property
    def is_idle(self) -> bool:
        return not self._busy

    def show(self, table: Table, after_takeover: bool = False) -> None:
        self.table, self.changed_at = table, time.monotonic()
        wanted = places(table)
        for slot in [s for s in self._screens if not _same_chat(self._screens[s], wanted.get(s))]:
            self._screens.pop(slot).retire()
        for slot, place in wanted.items():
            if slot not in self._screens:
                row = self._rows.pop(slot, None)
                self._screens[slot] = Screen(self, slot, place, row, after_takeover)
            self._screens[slot].show(place)
        while self._rows:
            self.discard(self._rows.popitem()[1])
        if self.is_idle:
            self._on_idle(table.id)

    def discard(self, row: ScreenRow) -> None:
        """Delete a message. It stays on record until then, so a restart does not forget it."""
        self.post.ledger.screen_removed(row)
        if row.message_id is not None:
            old = row._replace(slot=f"old:{row.chat_id}:{row.message_id}")
            self.post.ledger.screen_shown(old)
            self.queue(row.chat_id, Deletion(self, old))

    def queue(self, chat_id: int, job: Job) -> None:
        self._busy.add(job)
        self.post.lanes.add(chat_id, job)

    def finished(self, job: Job) -> None:
        self._busy.discard(job)
        if self.is_idle:
            self._on_idle(self.table.id)


def _same_chat(screen: "Screen", place: Place | None) -> bool:
    return place is not None and place.chat_id == screen.place.chat_id


class Screen(Job):
    lifetime = LIFETIME_SECONDS

    def __init__(
        self, display: Display, slot: str, place: Place, row: ScreenRow | None, after_takeover: bool
    ) -> None:
        self.place = place
        self._display = display
        self._post = display.post
        if row is None or (row.chat_id != place.chat_id and place.role != Role.RESULT):
            row = ScreenRow(place.table.id, slot, place.chat_id)
        self._row = row
        # A newer hand may have been sent just before the crash, and never recorded.
        self._must_post = (
            after_takeover and place.role == Role.HAND and row.version != place.table.version
        )
        self._sending = place
        self._rendered: tuple[Place, Content] | None = None
        self._shown: int | None = None  # the hash of the content, if it is known
        self._may_yet_show: int | None = None  # the hash of an edit that timed out
        self._sent_at = -math.inf
        self._tap_shown = 0.0
        self._tried_photo = self._photos_refused = self._is_retired = False

    def __str__(self) -> str:
        return f"table={self._row.table_id} {self._row.slot}"

    def show(self, place: Place) -> None:
        if place.posting > self.place.posting:
            self._photos_refused = False
        self.place = place
        if not self.is_done():
            self.kind = self._kind()
            rate = self._post.lanes.rates.chat_per_second
            is_paced = self.kind == Kind.IDLE_HAND and rate
            self.not_before = self._sent_at + IDLE_HAND_EVERY / rate if is_paced else -math.inf
            self._display.queue(place.chat_id, self)

    def retire(self) -> None:
        self._is_retired = True
        self._display.discard(self._row)

    def is_done(self) -> bool:
        return self._is_retired or self._row.version >= self.place.table.version

    def has_call(self) -> bool:
        if self.is_done():
            return False
        if self._is_pointless() or (not self._posts() and hash(self._content()) == self._shown):
            self._record(self.place)
            return False
        return True

    async def call(self) -> None:
        place = self._sending = self.place
        content, posts, old = self._content(), self._posts(), self._row
        self._tried_photo = content.scene is not None
        photo = await self._post.draw(content.scene) if content.scene else None
        self._shown = None
        if posts or old.message_id is None:
            # If the reply is lost the message may exist, and only a newer one can stand below it.
            self._must_post = True
            message_id = await self._post.api.send(
                place.chat_id, place.topic_id, content, photo=photo, silent=self._is_silent(place)
            )
            self._must_post, self._may_yet_show = False, None
            self._row = old._replace(message_id=message_id, posting=place.posting)
            self._display.discard(self._row if self._is_retired else old)
        else:
            await self._edit(old.message_id, content, photo)
        self._row = self._row._replace(is_photo=photo is not None)
        self._shown, self._sent_at = hash(content), time.monotonic()
        self._record(place)
        self.show(self.place)

    async def _edit(self, message_id: int, content: Content, photo: bytes | None) -> None:
        try:
            await self._post.api.edit(self.place.chat_id, message_id, content, photo)
        except TimedOut:
            self._may_yet_show = hash(content)
            raise
        except TelegramError as error:
            if classify(error) != Failure.UNCHANGED:
                raise

    async def refused(self, failure: Failure, error: TelegramError) -> None:
        if failure == Failure.MESSAGE_GONE and self._row.message_id is not None:
            # It may be there still, and only closed to this kind of edit.
            self._display.discard(self._row)
            self._row = self._row._replace(message_id=None, is_photo=False)
        elif self._tried_photo and failure in (Failure.NO_PHOTOS, Failure.REJECTED):
            self._photos_refused, self._rendered = True, None
        else:
            await self._post.report(failure, error, self.place.chat_id, self._row.table_id)
            self._record(self._sending)

    def chat_keeps_failing(self) -> None:
        self._record(self.place, version=self._row.version)

    def give_up(self) -> None:
        self._record(self.place)

    def left_lane(self) -> None:
        self._rendered = None
        self._display.finished(self)

    def _record(self, place: Place, version: int | None = None) -> None:
        """The player has this state, or never will: either way their clock may run."""
        row = self._row._replace(version=place.table.version if version is None else version)
        if place.role == Role.HAND and place.seat:
            self._tap_shown = place.seat.tapped_at
            if place.seat.ask and place.seat.ask.id > row.ask:
                row = row._replace(ask=place.seat.ask.id, asked_at=self._post.service.play_time())
        self._row = row
        if not self._is_retired:
            self._post.ledger.screen_shown(row)

    def _content(self) -> Content:
        if self._rendered is None or self._rendered[0] is not self.place:
            content = self.place.render(self._post.service.timing, self._post.api.bot.username)
            if self._photos_refused:
                content = Content(content.text, content.keyboard)
            self._rendered = self.place, content
        return self._rendered[1]

    def _is_pointless(self) -> bool:
        place, exists = self.place, self._row.message_id is not None
        if place.role in (Role.RESULT, Role.NUDGE):
            return exists
        if place.seat and place.seat.person:
            return not place.seat.person.reachable or not (exists or place.seat.is_present)
        # A lobby or board that is gone is not brought back for its last state.
        return not place.table.is_open and not exists

    def _posts(self) -> bool:
        """Whether it takes a new message, rather than an edit."""
        place, row = self.place, self._row
        if row.message_id is None or (row.is_photo and self._content().scene is None):
            return True
        # An edit that timed out may be carried out late, over any newer one.
        if self._may_yet_show is not None and self._may_yet_show != hash(self._content()):
            return True
        if place.role != Role.HAND and not place.table.is_open:
            return False
        return self._must_post or row.posting < place.posting or self._rings()

    def _rings(self) -> bool:
        """An edit makes no sound, so a player whose turn has come gets a new message."""
        seat = self.place.seat
        if seat is None or seat.ask is None or self._row.ask >= seat.ask.since:
            return False
        return self._post.service.clock() - seat.tapped_at > LOOKING_SECONDS

    def _is_silent(self, place: Place) -> bool:
        if place.role == Role.HAND and place.seat:
            return place.seat.ask is None and self._row.version > 0
        return place.role == Role.BOARD

    def _kind(self) -> Kind:
        place, table, seat = self.place, self.place.table, self.place.seat
        is_new = self._row.message_id is None or self._row.posting < place.posting
        if place.role == Role.BOARD:
            return Kind.NEW_BOARD if is_new else Kind.BOARD
        if place.role != Role.HAND or seat is None:
            return Kind.RESULT if place.role == Role.RESULT else Kind.LOBBY
        if seat.ask:
            return Kind.TURN
        if is_new or seat.tapped_at > self._tap_shown:
            return Kind.TAPPED
        if not table.is_open:
            return Kind.RESULT
        if not seat.computer_plays and legal_moves(table.running_game, table.position(seat)):
            return Kind.PLAYABLE
        return Kind.IDLE_HAND


class Deletion(Job):
    kind = Kind.DELETE
    lifetime = LIFETIME_SECONDS

    def __init__(self, display: Display, row: ScreenRow) -> None:
        self._display = display
        self._row = row
        self._is_done = False

    def __str__(self) -> str:
        return f"table={self._row.table_id} deletion"

    def is_done(self) -> bool:
        return self._is_done

    async def call(self) -> None:
        await self._display.post.api.delete(self._row.chat_id, self._row.message_id or 0)
        self._is_done = True

    async def refused(self, failure: Failure, error: TelegramError) -> None:
        """A message that stays is harmless: its buttons name their game and bout."""
        self._is_done = True

    def give_up(self) -> None:
        self._is_done = True

    def left_lane(self) -> None:
        self._display.post.ledger.screen_removed(self._row)
        self._display.finished(self)
