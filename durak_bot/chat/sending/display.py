"""All the messages of one table."""

from collections.abc import Callable, Mapping

from telegram.error import TelegramError

from durak_bot.store.screens import ScreenRow
from durak_bot.table.phases import Ended, Table

from ..failures import Failure
from ..presentation import Presentation
from .budgets import Kind, now
from .context import SendContext
from .lanes import Job
from .live_side import LiveSide
from .plan import Place, places, words_in
from .screen_jobs import LIFETIME_SECONDS, Screen


class Display:
    def __init__(
        self,
        context: SendContext,
        table: Table,
        presentation: Presentation,
        rows: Mapping[str, ScreenRow],
        live: LiveSide,
        on_idle: Callable[[int], None],
    ) -> None:
        self.context = context
        self.table = table
        self.presentation = presentation
        self.live = live
        self.changed_at = now()
        self._rows = dict(rows)
        # The record of a game that ended long ago is pruned, and its messages are left alone.
        self._is_forgotten = not rows and isinstance(table, Ended) and table.rematch is not None
        self._screens: dict[str, Screen] = {}
        self._busy: set[Job] = set()
        self._on_idle = on_idle

    @property
    def is_idle(self) -> bool:
        return not self._busy and not any(screen.rests for screen in self._screens.values())

    def learn(self, table: Table | None, presentation: Presentation | None) -> bool:
        """Keep whichever of these is newer than what is known. Returns whether one was."""
        known = self.table.version, self.presentation.revision
        if table and table.version > self.table.version:
            self.table = table
        if presentation and presentation.revision > self.presentation.revision:
            self.presentation = presentation
        return known != (self.table.version, self.presentation.revision)

    def show(self, after_takeover: bool = False) -> None:
        self.changed_at = now()
        wanted = {} if self._is_forgotten else places(self.table, self.presentation)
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
            self._on_idle(self.table.id)

    def discard(self, row: ScreenRow) -> None:
        """Delete a message. It stays on record until then, so a restart does not forget it."""
        self.context.log.screen_removed(row)
        if row.message_id is not None:
            self.context.log.screen_shown(spent := row.spent())
            self.queue(row.chat_id, Deletion(self, spent))

    def queue(self, chat_id: int, job: Job) -> None:
        self._busy.add(job)
        self.context.lanes.add(chat_id, job)

    def finished(self, job: Job) -> None:
        self._busy.discard(job)
        if self.is_idle:
            self._on_idle(self.table.id)


def _same_chat(screen: Screen, place: Place | None) -> bool:
    return place is not None and place.chat_id == screen.place.chat_id


class Deletion(Job):
    """A message that is too old to be deleted is emptied instead."""

    kind = Kind.DELETE

    def __init__(self, display: Display, row: ScreenRow) -> None:
        self._display = display
        self._row = row
        self._is_done = False

    def __str__(self) -> str:
        return f"table={self._row.table_id} deletion"

    def lifetime(self) -> float:
        return LIFETIME_SECONDS

    def is_done(self) -> bool:
        return self._is_done

    async def call(self) -> None:
        api, row = self._display.context.api, self._row
        if self.kind == Kind.DELETE:
            await api.delete(row.chat_id, row.message_id or 0)
        else:
            text = words_in(self._display.table, row.chat_id).html("outdated")
            await api.empty(row.chat_id, row.message_id or 0, text, row.is_photo)
        self._is_done = True

    async def refused(self, failure: Failure, error: TelegramError) -> None:
        """A message that stays is harmless: its buttons name their game and bout."""
        self.kind, self._is_done = Kind.BOARD, failure != Failure.TOO_OLD

    def give_up(self) -> None:
        self._is_done = True

    def left_lane(self) -> None:
        self._display.context.log.screen_removed(self._row)
        self._display.finished(self)
