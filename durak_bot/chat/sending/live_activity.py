"""What the chat knows of the live table: who is looking at it, their clocks and reactions."""

import math

from durak_bot.service.feed import Reaction, TurnShown
from durak_bot.table.clock import Shown
from durak_bot.table.phases import Table

from .budgets import now
from .environment import Environment
from .plan import Place

# The share of the overall limit for boards of games that are played on the live table alone.
BOARDS_SHARE = 0.1
REACTION_SECONDS = 10.0  # how long a reaction stays on a hand
STALE_REACTION_SECONDS = 120.0  # an older one is not shown at all


class LiveActivity:
    def __init__(self, env: Environment, shown: dict[int, Shown]) -> None:
        self._env = env
        self._presence = env.service.presence
        self._shown = shown  # by seat key, like the reactions
        self._reactions: dict[int, tuple[str, float]] = {}

    def hear(self, notice: TurnShown | Reaction) -> None:
        key = notice.seat_key
        if isinstance(notice, Reaction):
            self._reactions[key] = notice.emoji, now()
        elif key not in self._shown or self._shown[key].turn_id < notice.turn_id:
            self._shown[key] = Shown(notice.turn_id, notice.at)

    def report_shown(self, table: Table, key: int, shown: Shown) -> None:
        """The chat has shown a turn. Start its clock, and tell the live table."""
        self._env.log.turn_shown(table.id, key, shown)
        if self._env.links:
            self._env.service.notices.tell(TurnShown(table.series, table.id, key, *shown))

    def game_in_sight(self, place: Place) -> int | None:
        """The table of this series that the reader of a hand is looking at live."""
        return self._presence.game_in_sight(place.table, place.seat) if place.seat else None

    def clock_started_at(self, key: int, turn_id: int) -> float:
        shown = self._shown.get(key)
        return shown.at if shown and shown.turn_id >= turn_id else math.inf

    def reactions(self, last_drawn_at: float) -> dict[int, str]:
        since = max(min(last_drawn_at, now() - REACTION_SECONDS), now() - STALE_REACTION_SECONDS)
        return {key: emoji for key, (emoji, at) in self._reactions.items() if at > since}

    def seconds_between_boards(self, table: Table) -> float:
        rate = self._env.lanes.rates.overall_per_second
        if rate and all(self._presence.game_in_sight(table, seat) for seat in table.people):
            return self._presence.series_in_sight / (rate * BOARDS_SHARE)
        return 0.0
