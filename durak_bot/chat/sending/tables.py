"""Following tables, and giving each the messages that its plan asks for."""

import asyncio
import logging
import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from durak_bot.service.feed import Notice, Reaction, TurnShown
from durak_bot.store import StoreUnavailable, documents, presentations, screens, tables, turns
from durak_bot.store.documents import UnreadableTable
from durak_bot.store.screens import ScreenRow
from durak_bot.table.phases import Ended, Playing, Table

from ..presentation import MAIN, SCOREBOARD, Presentation, is_hand
from .budgets import now
from .environment import Environment
from .follower import Follower
from .hand_message import HandMessage
from .inline_message import InlineMessage
from .lanes import Delivery
from .live_activity import LiveActivity
from .message import Deletion
from .plan import Place, Role, places, words_in
from .table_message import BoardMessage, TableMessage

log = logging.getLogger(__name__)

FORGET_AFTER_SECONDS = 600.0
RARE_BOARD_SECONDS = 30.0
_POLICIES: dict[str, type[TableMessage]] = {MAIN: BoardMessage, SCOREBOARD: InlineMessage}


class TableDisplay:
    """All the messages of one table."""

    def __init__(
        self,
        env: Environment,
        table: Table,
        presentation: Presentation,
        rows: dict[str, ScreenRow],
        live: LiveActivity,
        on_settled: Callable[[], object],
    ) -> None:
        self.env, self.table, self.presentation, self.live = env, table, presentation, live
        self.series, self.changed_at = table.series, now()
        self.is_unread = False  # another worker has changed the table
        self._rows = rows
        # The record of a game that ended long ago is pruned, and its messages are left alone.
        self._is_pruned = not rows and isinstance(table, Ended) and table.rematch is not None
        self._messages: dict[str, TableMessage] = {}
        self._queued: set[Delivery] = set()
        self._on_settled = on_settled

    @property
    def is_idle(self) -> bool:
        return not self._queued and not any(each.is_resting for each in self._messages.values())

    def update(self, table: Table | None, presentation: Presentation | None) -> None:
        """Show whichever of these is newer than what is known."""
        known = self.table.version, self.presentation.revision
        if table and table.version > self.table.version:
            self.table, self.is_unread = table, False
        if presentation and presentation.revision > self.presentation.revision:
            self.presentation = presentation
        is_presented_anew = known[1] != self.presentation.revision
        if is_presented_anew or (known[0] != self.table.version and not self.can_wait()):
            self.show()

    def can_wait(self) -> bool:
        """Under load, most moves at the live table change nothing in any chat."""
        if not isinstance(self.table, Playing) or self.presentation.dialogs:
            return False
        are_resting = all(m.is_resting for slot, m in self._messages.items() if is_hand(slot))
        gap = self.live.seconds_between_boards(self.table) if are_resting else 0
        return gap > RARE_BOARD_SECONDS and now() - self.changed_at < gap / 4

    def show(self, after_takeover: bool = False) -> None:
        self.changed_at = now()
        try:
            wanted = {} if self._is_pruned else places(self.table, self.presentation)
            for slot, message in list(self._messages.items()):
                if slot not in wanted or wanted[slot].chat_id != message.chat_id:
                    self._messages.pop(slot).retire()
            for slot, place in wanted.items():
                if slot not in self._messages:
                    self._messages[slot] = self._new_message(slot, place, after_takeover)
                self._messages[slot].show(place)
            while self._rows:
                self.discard(self._rows.popitem()[1])
            self._settle_if_over()
        except Exception:
            # It would stop the sender for every table, and again after each restart.
            log.exception("table=%d cannot be shown", self.table.id)

    def discard(self, row: ScreenRow) -> None:
        """Delete a message. It stays on record until then, so a restart does not forget it."""

        def note() -> str:
            return words_in(self.table, row.chat_id).html("outdated")

        self.env.log.screen_removed(row)
        if row.message_id is not None:
            self.env.log.screen_shown(old := row.awaiting_deletion())
            deletion = Deletion(self.env.api, row.chat_id, row.message_id, note, row.is_photo)
            self.queue(row.chat_id, deletion, partial(self.env.log.screen_removed, old))

    def queue(self, chat_id: int, delivery: Delivery, on_leave: Callable[[], None]) -> None:
        def left_lane() -> None:
            on_leave()
            self._queued.discard(delivery)
            self._settle_if_over()

        self._queued.add(delivery)
        self.env.lanes.add(chat_id, delivery, left_lane)

    def _new_message(self, slot: str, place: Place, after_takeover: bool) -> TableMessage:
        row = self._rows.pop(slot, None)
        if row is None or (row.chat_id != place.chat_id and place.role != Role.RESULT):
            row = ScreenRow(self.table.id, slot, place.chat_id)
        policy = HandMessage if is_hand(slot) else _POLICIES.get(slot, TableMessage)
        message = policy(self, place, row)
        # A newer message may have been sent just before the crash, and never recorded.
        if after_takeover and place.role == Role.HAND:
            message.must_post = row.version != place.version
        elif after_takeover and place.role == Role.BOARD:
            message.must_post = row.posting < place.posting
        return message

    def _settle_if_over(self) -> None:
        if not self.table.is_open and self.is_idle:
            self.env.log.table_settled(self.table.id, self.table.version)
            self._on_settled()


class TableFollower(Follower):
    def __init__(self, env: Environment, wake: asyncio.Event) -> None:
        super().__init__(env, wake)
        self._displays: dict[int, TableDisplay] = {}
        self._taken_over: set[int] = set()  # from the sender before, and not yet read
        self._is_first_load = True

    def update(
        self, table_id: int, table: Table | None = None, presentation: Presentation | None = None
    ) -> None:
        """Show what this worker has just committed, without a read if the table is known."""
        if display := self._displays.get(table_id):
            display.update(table, presentation)
        else:
            self.mark_stale(table_id)

    def hear_of_change(self, table_id: int, is_in_play: bool) -> None:
        """On another worker."""
        if is_in_play and (display := self._displays.get(table_id)) and display.can_wait():
            display.is_unread = True
        else:
            self.mark_stale(table_id)

    def hear(self, notice: Notice) -> None:
        if isinstance(notice, TurnShown | Reaction) and notice.table_id in self._displays:
            self._displays[notice.table_id].live.hear(notice)

    def show_series(self, series_id: int) -> None:
        for display in [d for d in self._displays.values() if d.series == series_id]:
            if display.is_unread:
                display.changed_at = -math.inf  # so that what is read is shown at once
                self.mark_stale(display.table.id)
            else:
                display.show()

    async def forget_quiet_tables(self) -> None:
        while True:
            quiet_since = now()
            await asyncio.sleep(FORGET_AFTER_SECONDS)
            await self.forget_if_quiet(quiet_since)

    async def forget_if_quiet(self, since: float) -> None:
        for table_id, display in list(self._displays.items()):
            if display.is_idle and display.changed_at < since:
                self._displays.pop(table_id, None)
                with suppress(StoreUnavailable):
                    await self._note_shown(display)

    async def _note_shown(self, display: TableDisplay) -> None:
        table = display.table
        await self.env.log.flush(table.id)
        async with self.env.service.database.write() as connection:
            state = await presentations.lock(connection, table.id)
            if Presentation.model_validate_json(state).revision == display.presentation.revision:
                await presentations.save(connection, table.id, state, table.version)

    async def load_all(self) -> None:
        async with self.env.service.database.read() as connection:
            unsettled = await tables.unsettled(connection)
        self.backlog = deque(unsettled)
        if self._is_first_load:
            self._taken_over, self._is_first_load = set(unsettled), False

    async def load(self, subject_id: int) -> None:
        await self._load(subject_id)
        self._taken_over.discard(subject_id)
        self.env.waiting_room.entering.discard(subject_id)

    async def _load(self, table_id: int) -> None:
        env, is_known = self.env, table_id in self._displays
        if not is_known:
            await env.log.flush(table_id)
        async with env.service.database.read() as connection:
            rows = {} if is_known else await screens.of_table(connection, table_id)
            shown = await turns.of_table(connection, table_id) if env.links and not is_known else {}
            row = await tables.find(connection, table_id)
            # After the table, so that no part of an action is seen without the rest.
            state = await presentations.find(connection, table_id)
        if row is None or row.settled:
            return
        try:
            table = documents.decode(row)
            presentation = Presentation.model_validate_json(state or "{}")
        except UnreadableTable:
            with suppress(UnreadableTable):
                await env.service.perform(lambda work: work.table(table_id))  # sets it aside
            return
        except ValueError:
            log.error("table=%d cannot be shown: its presentation is damaged", table_id)
            return
        if is_known:
            self.update(table_id, table, presentation)
        elif self._must_wait(table):
            env.waiting_room.add(table_id, partial(self._let_lobby_in, table_id))
        else:
            live, forget = LiveActivity(env, shown), partial(self._displays.pop, table_id, None)
            self._displays[table_id] = TableDisplay(env, table, presentation, rows, live, forget)
            self._displays[table_id].show(after_takeover=table_id in self._taken_over)

    def _must_wait(self, table: Table) -> bool:
        if table.game is not None or table.id in self.env.waiting_room.entering:
            return False
        chat_id = table.venue.group_id if table.venue else next(iter(table.involvements()), 0)
        return self.env.waiting_room.must_wait(chat_id)

    def _let_lobby_in(self, table_id: int) -> None:
        self.env.waiting_room.entering.add(table_id)
        self.mark_stale(table_id)
