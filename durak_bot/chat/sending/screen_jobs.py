"""Keeping one message of a table true. It is drawn when it may be sent, so changes merge."""

import math
from typing import TYPE_CHECKING

from telegram.error import TelegramError, TimedOut

from durak_bot.rules import legal_moves
from durak_bot.store.screens import ScreenRow
from durak_bot.table.clock import Shown
from durak_bot.table.phases import Playing

from ..failures import Failure, classify
from ..screens.content import Content
from .budgets import Kind, now
from .lanes import Job
from .plan import Place, Role

if TYPE_CHECKING:
    from .display import Display

# A player who tapped this recently is looking, and the hand must not jump under their thumb.
LOOKING_SECONDS = 15.0
LIFETIME_SECONDS = 24 * 3600.0


class Screen(Job):
    def __init__(
        self,
        display: "Display",
        slot: str,
        place: Place,
        row: ScreenRow | None,
        after_takeover: bool,
    ) -> None:
        self.place = place
        self._display = display
        self._context = display.context
        if row is None or (row.chat_id != place.chat_id and place.role != Role.RESULT):
            row = ScreenRow(place.table.id, slot, place.chat_id)
        self._row = row
        # A newer hand may have been sent just before the crash, and never recorded.
        self._must_post = (
            after_takeover and place.role == Role.HAND and row.version != place.version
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
            rate = self._context.lanes.rates.chat_per_second
            is_paced = self.kind == Kind.IDLE_HAND and rate
            every = self._context.api.tuning.idle_hand_every
            self.not_before = self._sent_at + every / rate if is_paced else -math.inf
            self._display.queue(place.chat_id, self)

    def retire(self) -> None:
        self._is_retired = True
        self._display.discard(self._row)

    def lifetime(self) -> float:
        return LIFETIME_SECONDS

    def is_done(self) -> bool:
        return self._is_retired or self._row.version >= self.place.version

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
        photo = await self._context.draw(content.scene) if content.scene else None
        self._shown = None
        if posts or old.message_id is None:
            # If the reply is lost the message may exist, and only a newer one can stand below it.
            self._must_post = True
            message_id = await self._context.api.send(
                place.chat_id, place.topic_id, content, photo=photo, silent=self._is_silent(place)
            )
            self._must_post, self._may_yet_show = False, None
            self._row = old._replace(message_id=message_id, posting=place.posting)
            self._display.discard(self._row if self._is_retired else old)
        else:
            await self._edit(old.message_id, content, photo)
        self._row = self._row._replace(is_photo=photo is not None)
        self._shown, self._sent_at = hash(content), now()
        self._record(place)
        self.show(self.place)

    async def _edit(self, message_id: int, content: Content, photo: bytes | None) -> None:
        try:
            await self._context.api.edit(self.place.chat_id, message_id, content, photo)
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
            await self._context.report(failure, error, self.place.chat_id, self.place.table)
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
        row = self._row._replace(version=place.version if version is None else version)
        if place.role == Role.HAND and place.seat:
            self._tap_shown = place.seat.acted_at
            if (turn := place.turn) and turn.id > row.turn_id:
                row = row._replace(turn_id=turn.id)
                shown = Shown(turn.id, self._context.service.play_time())
                self._context.log.turn_shown(row.table_id, place.seat.key, shown)
        self._row = row
        if not self._is_retired:
            self._context.log.screen_shown(row)

    def _content(self) -> Content:
        if self._rendered is None or self._rendered[0] is not self.place:
            limits = self._context.service.timing.limits(self.place.table.pace)
            content = self.place.render(limits, self._context.api.bot.username)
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
        seat, turn = self.place.seat, self.place.turn
        if seat is None or turn is None or self._row.turn_id >= turn.began:
            return False
        return self._context.service.clock() - seat.acted_at > LOOKING_SECONDS

    def _is_silent(self, place: Place) -> bool:
        if place.role == Role.HAND and place.seat:
            return place.turn is None and self._row.version > 0
        return place.role == Role.BOARD

    def _kind(self) -> Kind:
        place, table, seat = self.place, self.place.table, self.place.seat
        is_new = self._row.message_id is None or self._row.posting < place.posting
        if place.role == Role.BOARD:
            return Kind.NEW_BOARD if is_new else Kind.BOARD
        if place.role != Role.HAND or seat is None:
            return Kind.RESULT if place.role == Role.RESULT else Kind.LOBBY
        if place.turn:
            return Kind.TURN
        if is_new or seat.acted_at > self._tap_shown:
            return Kind.TAPPED
        if not isinstance(table, Playing):
            return Kind.RESULT
        if not seat.computer_plays and legal_moves(table.game, table.position(seat)):
            return Kind.PLAYABLE
        return Kind.IDLE_HAND
