"""A message of a table, with its stored row, and what is special about a group's board."""

import math
from typing import TYPE_CHECKING

from telegram.error import TelegramError

from durak_bot.store.screens import ScreenRow

from ..content import Content
from ..failures import Failure
from .budgets import Priority, now
from .message import SyncedMessage
from .plan import Place, Role

if TYPE_CHECKING:
    from .tables import TableDisplay

LINES_THAT_BURY = 10


class TableMessage(SyncedMessage):
    """Used as it is for a result, a reminder or a dialog."""

    is_resting = False  # it is out of date, and its reader is at the live table

    def __init__(self, display: "TableDisplay", place: Place, row: ScreenRow) -> None:
        super().__init__(display.env, place.chat_id, place.topic_id, row.message_id)
        self.display, self.row, self.is_photo = display, row, row.is_photo
        self.place = self._in_flight = place
        self.sent_at = -math.inf
        self._rendered: tuple[Place, float, Content] | None = None

    def __str__(self) -> str:
        return f"table={self.row.table_id} {self.row.slot}"

    def show(self, place: Place) -> None:
        if place.posting > self.place.posting:
            self.photos_refused = False
        self.place, self.topic_id = place, place.topic_id
        if self.is_wanted():
            self.priority, self.not_before = self.schedule()
            self.display.queue(self.chat_id, self, self.forget_rendering)

    def retire(self) -> None:
        """The table no longer has this message."""
        self.is_finished = True
        self.discard()

    def is_done(self) -> bool:
        return self.is_finished or self.row.version >= self.place.version

    def has_call(self) -> bool:
        if not self.is_wanted():
            return False
        if self.is_pointless() or self.is_up_to_date():
            self.record(self.place)
            return False
        return True

    async def call(self) -> None:
        place = self._in_flight = self.place
        buries_boards = place.role in (Role.LOBBY, Role.RESULT)
        is_new = await self.sync(silent=self.is_silent(), buries_boards=buries_boards)
        if self.is_finished:
            self.discard()  # it was retired during the call
        self.sent_at = now()
        self.delivered(place, is_new)
        self.show(self.place)

    async def failed(self, failure: Failure, error: TelegramError) -> None:
        await self.env.report(failure, error, self.chat_id, self.place.table)
        self.record(self._in_flight, is_behind=failure in (Failure.MUTED, Failure.CHAT_GONE))

    def give_up(self) -> None:
        self.record(self.place)

    def discard(self) -> None:
        self.display.discard(self.row._replace(message_id=self.message_id, is_photo=self.is_photo))
        super().discard()

    def render(self) -> Content:
        env, service, place, last = self.env, self.env.service, self.place, self._rendered
        at = service.clock.play_time()
        # Kept for a second only: until a clock has started, its deadline moves with the time.
        if last and last[0] is place and at - last[1] < 1:
            return last[2]
        limits, bot = service.timing.limits(place.table.pace), env.api.bot.username
        reactions = self.display.live.reactions(self.sent_at)
        has_inline = bool(env.api.bot.supports_inline_queries)
        content = place.render(
            limits, bot, self.deadline(), service.tickets, env.links, reactions, has_inline
        )
        self._rendered = place, at, content
        return content

    def forget_rendering(self) -> None:
        self._rendered = None

    def deadline(self) -> float | None:
        """When the reader's turn ends, by the wall clock."""
        return None

    def delivered(self, place: Place, is_new: bool) -> None:
        if is_new:
            self.row = self.row._replace(posting=place.posting)
        self.record(place)

    def record(self, place: Place, is_behind: bool = False) -> None:
        """Note that the chat has this version, or will never get it."""
        self.row = self.row._replace(version=place.version, is_behind=is_behind)
        self.save()

    def save(self) -> None:
        if not self.is_finished:
            row = self.row._replace(message_id=self.message_id, is_photo=self.is_photo)
            self.env.log.screen_shown(row)

    def is_wanted(self) -> bool:
        return not self.is_done()

    def is_pointless(self) -> bool:
        """Whether this version needs no call, whatever it would show."""
        return self.place.role != Role.DIALOG and self.message_id is not None

    def is_repost_due(self) -> bool:
        return self.message_id is None or self.row.posting < self.place.posting

    def wants_new_message(self) -> bool:
        return self.place.table.is_open and (self.must_post or self.is_repost_due())

    def is_silent(self) -> bool:
        return self.place.role in (Role.BOARD, Role.DIALOG)

    def schedule(self) -> tuple[Priority, float]:
        """The priority of the next call, and the time before which it must not be made."""
        if self.place.role == Role.DIALOG and self.place.table.game:
            return Priority.QUESTION, -math.inf
        return Priority.RESULT if self.place.role == Role.RESULT else Priority.LOBBY, -math.inf


class BoardMessage(TableMessage):
    """A group's lobby, and then its board. The board is sent again once other messages bury it."""

    def __init__(self, display: "TableDisplay", place: Place, row: ScreenRow) -> None:
        super().__init__(display, place, row)
        self._lines_above = self._lines_in_chat()
        self._moves_shown = place.move_count
        self._moved_down_at = -math.inf

    async def call(self) -> None:
        if self._is_buried():
            # On record first, so that a sender that takes over knows of a board that may be newer.
            self.row, self._moved_down_at = self.row._replace(posting=self.place.posting - 1), now()
            self.save()
            await self.env.log.flush()
        await super().call()

    def delivered(self, place: Place, is_new: bool) -> None:
        self._moves_shown = place.move_count
        if is_new and place.role == Role.BOARD:
            self._lines_above = self._lines_in_chat()
        super().delivered(place, is_new)

    def is_pointless(self) -> bool:
        """A lobby or board that is gone is not brought back for its last state."""
        return not (self.place.table.is_open or self.message_id or self._may_have_a_newer_copy())

    def wants_new_message(self) -> bool:
        return super().wants_new_message() or self._is_buried() or self._may_have_a_newer_copy()

    def _may_have_a_newer_copy(self) -> bool:
        """One whose sending was never confirmed. It would show a game in play for ever."""
        return self.must_post and self.place.role == Role.BOARD

    def schedule(self) -> tuple[Priority, float]:
        if self.place.role != Role.BOARD:
            return super().schedule()
        if self.is_repost_due():
            return Priority.NEW_BOARD, -math.inf
        return Priority.BOARD, self.sent_at + self.display.live.seconds_between_boards(
            self.place.table
        )

    def _is_buried(self) -> bool:
        if not self.place.table.is_open:
            return False
        # Only a move brings a board down. Else it would jump over the dialog that changed it.
        if self.place.role != Role.BOARD or self.place.move_count == self._moves_shown:
            return False
        may_move = now() - self._moved_down_at >= self.env.api.tuning.board_moves_every
        return may_move and self._lines_in_chat() - self._lines_above >= LINES_THAT_BURY

    def _lines_in_chat(self) -> int:
        return self.env.line_counter.lines(self.chat_id, self.topic_id)
