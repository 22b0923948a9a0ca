"""What a table's messages make of the live table: who needs none, and what happened there."""

import math

from durak_bot.service.feed import Reaction, TurnShown
from durak_bot.table.clock import Shown

from .budgets import now
from .context import SendContext
from .plan import Place, Role

# Of the overall limit, for the boards of games that are played on the live table alone.
BOARDS_SHARE = 0.2
# A reaction stays on a hand for the first, and is not put there after the second.
REACTION_SECONDS, STALE_REACTION_SECONDS = 10.0, 120.0


class LiveSide:
    def __init__(self, context: SendContext, shown: dict[int, Shown]) -> None:
        self._context = context
        self._presence = context.service.presence
        self._shown = shown  # by seat key, like the reactions
        self._reactions: dict[int, tuple[str, float]] = {}

    def hear(self, notice: TurnShown | Reaction) -> None:
        key = notice.seat_key
        if isinstance(notice, Reaction):
            self._reactions[key] = notice.emoji, now()
        elif key not in self._shown or self._shown[key].turn_id < notice.turn_id:
            self._shown[key] = Shown(notice.turn_id, notice.at)

    def tell_shown(self, place: Place, key: int, shown: Shown) -> None:
        if self._context.links:
            notice = TurnShown(place.table.series, place.table.id, key, *shown)
            self._context.service.notices.tell(notice)

    def game_in_sight(self, place: Place) -> int | None:
        """The table of this series that the reader of a hand has before them instead."""
        if place.seat is None or place.role not in (Role.HAND, Role.LOBBY):
            return None
        return self._presence.game_in_sight(place.table, place.seat)

    def clock_started_at(self, key: int, turn_id: int) -> float:
        shown = self._shown.get(key)
        return shown.at if shown and shown.turn_id >= turn_id else math.inf

    def reactions(self, last_drawn_at: float) -> dict[int, str]:
        since = max(min(last_drawn_at, now() - REACTION_SECONDS), now() - STALE_REACTION_SECONDS)
        return {key: emoji for key, (emoji, at) in self._reactions.items() if at > since}

    def seconds_between_boards(self, place: Place) -> float:
        table, rate = place.table, self._context.lanes.rates.overall_per_second
        if rate and all(self._presence.game_in_sight(table, seat) for seat in table.people):
            return self._presence.series_in_sight / (rate * BOARDS_SHARE)
        return 0.0
