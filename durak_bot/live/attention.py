"""Whether a page stands in for its player's chat hand, and from when their clock runs.

It does so only while it keeps saying that it is visible, and has drawn any turn that it was sent.
A turn must also get a touch. So either the player knows or the chat rings, and a page cannot hold
up a table.
"""

from contextlib import suppress
from time import monotonic

from durak_bot.service.actions import Service
from durak_bot.service.feed import Looking, TurnShown
from durak_bot.service.playing import clocks
from durak_bot.store import StoreUnavailable
from durak_bot.table.clock import PlayTime, Shown
from durak_bot.table.phases import Table
from durak_bot.table.refusals import Refusal

from .limits import SocketLimits
from .page import Page

# A look outlasts a quiet page, whose clock is held before the chat takes over.
_SPARE_SECONDS = 3.0


class Attention:
    def __init__(self, service: Service, limits: SocketLimits) -> None:
        self._service = service
        self._limits = limits
        self._unreported: dict[tuple[int, int], Shown] = {}

    @property
    def has_unreported(self) -> bool:
        return bool(self._unreported)

    def look(self, page: Page, frame: int) -> None:
        table, seat, turn = page.table, page.seat, page.turn
        if table is None or seat is None or page.is_unattended:
            return
        if turn and not page.drawn and frame >= turn.frame:
            page.drawn = shown = Shown(turn.id, self._service.clock.play_time())
            self._unreported[table.id, seat.key] = shown
            self._service.notices.tell(TurnShown(table.series, table.id, seat.key, *shown))
        if page.is_looking or turn is None or page.drawn:
            told_of, told_at = page.told_look if page.is_looking else (None, 0.0)
            page.is_looking, page.looked_at = True, monotonic()
            if told_of != table.id or page.looked_at - told_at > self._limits.quiet:
                page.told_look = table.id, page.looked_at
                lasts = self._limits.idle_beat + self._limits.quiet + _SPARE_SECONDS
                self._tell(page, table.series, table.id, lasts)

    def expect(self, page: Page, table: Table) -> None:
        """The page has just started this table, and will say that it shows it."""
        person_id, seconds = page.actor.person.id, self._limits.turn_drawn
        looking = Looking(f"{page.name}+", person_id, table.series, table.id, seconds)
        self._service.notices.tell(looking)

    def has_strayed(self, page: Page, moment: float) -> bool:
        limits = self._limits
        return page.is_looking and (
            moment - page.looked_at > self._longest_quiet(page)
            or moment - page.undrawn_since > limits.turn_drawn
        )

    def touch(self, page: Page) -> None:
        page.touched_at, page.is_unattended = monotonic(), False

    def untouched_for(self, page: Page, moment: float) -> float:
        """The seconds of a turn on a clock that has got no touch for too long, or else 0."""
        turn, table = page.turn, page.table
        if not (page.is_looking and turn and table) or page.touched_at > turn.at:
            return 0.0
        allowed = self._service.timing.limits(table.pace).throw_in
        waited = moment - turn.at
        is_too_long = waited > min(self._limits.untouched, allowed / 2)
        return waited if is_too_long and table.has_clock else 0.0

    async def look_away(self, page: Page, unheard: float = 0.0, chat_waits: float = 0.0) -> None:
        """The player gets back the seconds for which the page has been `unheard`."""
        table, seat, drawn = page.table, page.seat, page.drawn
        if not (page.is_looking and table and seat):
            return
        page.is_looking = False
        if drawn:
            since = PlayTime(self._service.clock.play_time() - unheard)
            with suppress(Refusal, StoreUnavailable):
                await self._service.perform(clocks.hold(table.id, seat.key, drawn, since))
        if not page.is_looking:
            self._tell(page, table.series, table.id, chat_waits)

    async def report(self) -> None:
        """Store which turns were drawn. It may come late, since each has its time."""
        drawn, self._unreported = self._unreported, {}
        try:
            if drawn:
                await self._service.perform(clocks.report_shown(drawn))
        except StoreUnavailable:
            self._unreported = drawn | self._unreported

    def _longest_quiet(self, page: Page) -> float:
        return self._limits.quiet + (0 if page.drawn else self._limits.idle_beat)

    def _tell(self, page: Page, series_id: int, table_id: int, seconds: float) -> None:
        person_id = page.actor.person.id
        self._service.notices.tell(Looking(page.name, person_id, series_id, table_id, seconds))
