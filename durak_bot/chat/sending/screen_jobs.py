"""Keeping one message of a table true. It is drawn when it may be sent, so changes merge."""

import math
from typing import TYPE_CHECKING, NamedTuple

from telegram.error import TelegramError, TimedOut

from durak_bot.rules import legal_moves
from durak_bot.store.screens import ScreenRow
from durak_bot.table.clock import Shown
from durak_bot.table.phases import Playing

from ..content import Content
from ..failures import Failure, classify
from .budgets import Kind, now
from .clutter import LINES_THAT_BURY
from .lanes import Job
from .plan import Place, Role
from .ringing import Call, Ringer

if TYPE_CHECKING:
    from .display import Display

LIFETIME_SECONDS = 24 * 3600.0


class _Rendered(NamedTuple):
    place: Place
    content: Content
    at: float  # in play time
    clock_starts_at: float  # as its deadline assumes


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
        self._rendered: _Rendered | None = None
        self._ringer = Ringer()
        self._quiet_version = 0  # one that was shown by an edit, and has yet to ring
        self._clutter_above = self._clutter()
        self._came_down_at = -math.inf
        self._moves_shown = place.move_count
        self._shown: int | None = None  # the hash of the content, if it is known
        self._may_yet_show: int | None = None  # the hash of an edit that timed out
        self._sent_at = -math.inf
        self._tap_shown = 0.0
        self._tried_photo = self._photos_refused = self._is_retired = False
        self.rests = False  # it is out of date, and its reader is at the live table
        self._has_rested = False

    def __str__(self) -> str:
        return f"table={self._row.table_id} {self._row.slot}"

    def show(self, place: Place) -> None:
        if place.posting > self.place.posting:
            self._photos_refused = False
        self.place = place
        if not self._is_wanted():
            return
        self.kind, self.not_before = self._kind(), -math.inf
        rate = self._context.lanes.rates.chat_per_second
        if self.kind == Kind.IDLE_HAND and rate:
            self.not_before = self._sent_at + self._context.api.tuning.idle_hand_every / rate
        elif self.kind == Kind.BOARD:
            self.not_before = self._sent_at + self._display.live.seconds_between_boards(place)
        elif self.kind == Kind.RING:
            self.not_before = now() + self._seconds_until_ring()
        self._display.queue(place.chat_id, self)

    def retire(self) -> None:
        self._is_retired = True
        self._display.discard(self._row)

    def lifetime(self) -> float:
        return LIFETIME_SECONDS

    def is_done(self) -> bool:
        return self._is_retired or self._row.version >= self.place.version

    def has_call(self) -> bool:
        if not self._is_wanted():
            return False
        is_shown = not self._posts() and hash(self._content()) == self._shown
        if self._is_pointless() or (is_shown and not self._owes_ring(self.place)):
            self._record(self.place)
            return False
        return True

    async def call(self) -> None:
        place = self._sending = self.place
        rendered, posts, old = self._render(), self._posts(), self._row
        content = rendered.content
        self._tried_photo = content.scene is not None
        photo = await self._context.draw(content.scene) if content.scene else None
        shown, self._shown = self._shown, None
        if posts or old.message_id is None:
            # If the reply is lost the message may exist, and only a newer one can stand below it.
            self._must_post = True
            message_id = await self._context.api.send(
                place.chat_id, place.topic_id, content, photo=photo, silent=self._is_silent(place)
            )
            self._must_post, self._may_yet_show = False, None
            self._row = old._replace(message_id=message_id, posting=place.posting)
            self._note_posted(place, content, came_down=old.posting == place.posting)
            self._display.discard(self._row if self._is_retired else old)
        elif hash(content) != shown:
            await self._edit(old.message_id, content, photo)
        self._row = self._row._replace(is_photo=photo is not None)
        self._shown, self._sent_at, self._moves_shown = hash(content), now(), place.move_count
        if not posts and self._owes_ring(place) and (call := self._call(place)):
            # It is not recorded as shown, so a sender that takes over rings for it.
            self._ringer.went_quietly(call, self._context.service.clock())
            self._quiet_version, self._rendered = place.version, None
            self._context.log.screen_shown(self._row)
        else:
            self._record(place, clock_starts_at=rendered.clock_starts_at)
        self.show(self.place)

    def _is_wanted(self) -> bool:
        place, rested = self.place, self.rests
        in_sight = None if self.is_done() else self._display.live.game_in_sight(place)
        self.rests = in_sight is not None and in_sight <= place.table.id
        self._has_rested |= self.rests
        if in_sight is None:
            # Whoever has turned away from the live table is not looking at the chat either.
            self._must_post |= rested and self._owes_ring(place)
        elif not self.rests and self._row.message_id is None:
            self._record(place)  # the whole game was played there, and the next has begun
        return not (self.rests or self.is_done())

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
            self._record(self._sending, is_behind=failure in (Failure.MUTED, Failure.CHAT_GONE))

    def chat_keeps_failing(self) -> None:
        self._record(self.place, version=self._row.version)

    def give_up(self) -> None:
        self._record(self.place)

    def left_lane(self) -> None:
        self._rendered = None
        self._display.finished(self)

    def _record(
        self,
        place: Place,
        version: int | None = None,
        clock_starts_at: float = math.inf,
        is_behind: bool = False,
    ) -> None:
        """The player has this state, or never will: either way their clock may run."""
        row = self._row._replace(
            version=place.version if version is None else version, is_behind=is_behind
        )
        if place.role == Role.HAND and place.seat:
            self._tap_shown = place.seat.acted_at
        if (call := self._call(place)) and call.id > row.turn_id:
            at = self._context.service.clock.play_time()
            row = row._replace(turn_id=call.id, shown_at=min(at, clock_starts_at))
            if place.turn:
                self._context.log.turn_shown(row.table_id, call.seat.key, Shown(call.id, at))
                self._display.live.tell_shown(place, call.seat.key, Shown(call.id, at))
        self._row = row
        if not self._is_retired:
            self._context.log.screen_shown(row)

    def _note_posted(self, place: Place, content: Content, came_down: bool) -> None:
        if place.role == Role.BOARD:
            if came_down:
                self._came_down_at = now()
            self._clutter_above = self._clutter()
        elif place.role in (Role.LOBBY, Role.RESULT):
            self._context.clutter.add(place.chat_id, place.topic_id, content)

    def _content(self) -> Content:
        return self._render().content

    def _render(self) -> _Rendered:
        service, place, last = self._context.service, self.place, self._rendered
        at, live = service.clock.play_time(), self._display.live
        # Until a clock has started, its deadline moves with the time.
        if last and last.place is place and at - last.at < 1:
            return last
        call, starts_at, deadline = self._call(place), self._row.shown_at, None
        if call and call.id > self._row.turn_id:
            starts_at = at + (self._seconds_until_ring() if self._owes_ring(place) else 0)
        if call and call.allowed:
            starts_at = min(starts_at, live.clock_started_at(call.seat.key, call.id))
            ends_at = starts_at + call.allowed - call.spent
            deadline = service.clock.to_wall(ends_at + service.clock.lost_seconds)
        limits = service.timing.limits(place.table.pace)
        bot, links = self._context.api.bot.username, self._context.links
        reactions = live.reactions(self._sent_at)
        content = place.render(limits, bot, deadline, service.tickets, links, reactions)
        if self._photos_refused:
            content = Content(content.text, content.keyboard)
        self._rendered = _Rendered(place, content, at, starts_at)
        return self._rendered

    def _is_pointless(self) -> bool:
        place, exists = self.place, self._row.message_id is not None
        if place.role in (Role.RESULT, Role.NUDGE):
            return exists
        if place.role == Role.DIALOG:
            return False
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
        rings = self._owes_ring(place) and (
            self.kind == Kind.RING or not self._seconds_until_ring()
        )
        return self._must_post or row.posting < place.posting or rings or self._is_buried()

    def _call(self, place: Place) -> Call | None:
        return place.call(self._context.service.timing.limits(place.table.pace))

    def _owes_ring(self, place: Place) -> bool:
        """Whether the reader is wanted, and neither a new message nor a tap says that they know."""
        call = self._call(place)
        return bool(call and self._row.turn_id < call.began and not self._ringer.is_answered(call))

    def _seconds_until_ring(self) -> float:
        if (call := self._call(self.place)) is None or self._row.message_id is None:
            return 0.0
        longest = self._context.api.tuning.ring_after
        return self._ringer.seconds_until_ring(call, longest, self._context.service.clock())

    def _clutter(self) -> int:
        return self._context.clutter.lines(self.place.chat_id, self.place.topic_id)

    def _is_buried(self) -> bool:
        """Only a move brings a board down: else it would jump over the dialog that changed it."""
        if self.place.role != Role.BOARD or self.place.move_count == self._moves_shown:
            return False
        may_move = now() - self._came_down_at >= self._context.api.tuning.board_moves_every
        is_under = self._clutter() - self._clutter_above >= LINES_THAT_BURY
        return may_move and is_under

    def _is_silent(self, place: Place) -> bool:
        if place.role == Role.HAND:
            return self._call(place) is None and (self._row.version > 0 or self._has_rested)
        return place.role in (Role.BOARD, Role.DIALOG)

    def _kind(self) -> Kind:
        place, table, seat = self.place, self.place.table, self.place.seat
        is_new = self._row.message_id is None or self._row.posting < place.posting
        if place.role == Role.BOARD:
            return Kind.NEW_BOARD if is_new else Kind.BOARD
        if place.role == Role.RESULT:
            return Kind.RESULT
        if place.role != Role.HAND or seat is None:
            return Kind.QUESTION if place.role == Role.DIALOG and table.game else Kind.LOBBY
        if self._quiet_version >= place.version and self._owes_ring(place):
            return Kind.RING
        if place.turn:
            return Kind.TURN
        if self._display.live.game_in_sight(place):
            return Kind.IDLE_HAND
        if is_new or seat.acted_at > self._tap_shown:
            return Kind.TAPPED
        if not isinstance(table, Playing):
            return Kind.RESULT
        if not seat.computer_plays and legal_moves(table.game, table.position(seat)):
            return Kind.PLAYABLE
        return Kind.IDLE_HAND
