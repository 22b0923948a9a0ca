"""A player's hand. It rings for a turn, starts the clock, and rests beside the live table."""

import math
from typing import TYPE_CHECKING

from durak_bot.rules import legal_moves
from durak_bot.store.screens import ScreenRow
from durak_bot.table.clock import Shown
from durak_bot.table.phases import Playing

from .budgets import Priority, now
from .plan import Place, Role
from .ringing import Prompt, Ringer
from .table_message import TableMessage

if TYPE_CHECKING:
    from .tables import TableDisplay


class HandMessage(TableMessage):
    """At a table without a group, it shows the lobby until the deal."""

    def __init__(self, display: "TableDisplay", place: Place, row: ScreenRow) -> None:
        super().__init__(display, place, row)
        self._prompt: Prompt | None = None  # of the current place
        self._ringer = Ringer()
        self._unrung_version = 0  # one that was shown by an edit, and has yet to ring
        self._clock_starts_at = math.inf  # as the deadline last rendered assumes
        self._tap_shown = 0.0
        self._has_rested = False

    def show(self, place: Place) -> None:
        self._prompt = self._prompt_of(place)
        super().show(place)

    def is_wanted(self) -> bool:
        place, was_resting = self.place, self.is_resting
        in_sight = None if self.is_done() else self.display.live.game_in_sight(place)
        self.is_resting = in_sight is not None and in_sight <= place.table.id
        self._has_rested |= self.is_resting
        if in_sight is None:
            # Whoever has turned away from the live table is not looking at the chat either.
            self.must_post |= was_resting and self._owes_ring(self._prompt)
        elif not self.is_resting and self.message_id is None:
            self.record(place)  # the whole game was played there, and the next has begun
        return not (self.is_resting or self.is_done())

    def is_pointless(self) -> bool:
        seat = self.place.seat
        if not (seat and seat.person and seat.person.reachable):
            return True
        return self.message_id is None and not seat.is_present

    def is_up_to_date(self) -> bool:
        return super().is_up_to_date() and not self._owes_ring(self._prompt)

    def wants_new_message(self) -> bool:
        if self.place.role != Role.HAND:
            return super().wants_new_message()
        if self.must_post or self.is_repost_due():
            return True
        is_time = self.priority == Priority.RING or not self._ring_delay()
        return is_time and self._owes_ring(self._prompt)

    def is_silent(self) -> bool:
        is_first = self.row.version == 0 and not self._has_rested
        return self.place.role == Role.HAND and self._prompt is None and not is_first

    def schedule(self) -> tuple[Priority, float]:
        priority, rate = self._priority(), self.env.lanes.rates.chat_per_second
        if priority == Priority.IDLE_HAND and rate:
            return priority, self.sent_at + self.env.api.tuning.idle_hand_every / rate
        return priority, now() + self._ring_delay() if priority == Priority.RING else -math.inf

    def deadline(self) -> float | None:
        clock, live, prompt = self.env.service.clock, self.display.live, self._prompt
        starts_at, deadline = self.row.shown_at, None
        if prompt and prompt.id > self.row.turn_id:
            starts_at = clock.play_time() + (self._ring_delay() if self._owes_ring(prompt) else 0)
        if prompt and prompt.allowed:
            starts_at = min(starts_at, live.clock_started_at(prompt.seat.key, prompt.id))
            deadline = clock.to_wall(starts_at + prompt.allowed - prompt.spent + clock.lost_seconds)
        self._clock_starts_at = starts_at
        return deadline

    def delivered(self, place: Place, is_new: bool) -> None:
        prompt = self._prompt_of(place)
        if prompt and not is_new and self._owes_ring(prompt):
            # The version is not recorded, so a sender that takes over rings for it.
            self._ringer.went_quietly(prompt, self.env.service.clock())
            self._unrung_version = place.version
            self.forget_rendering()
            self.save()
        else:
            self._start_clock(place, self._clock_starts_at)
            super().delivered(place, is_new)

    def record(self, place: Place, is_behind: bool = False) -> None:
        self._start_clock(place)
        super().record(place, is_behind)

    def chat_keeps_failing(self) -> None:
        self._start_clock(self.place)
        self.save()

    def _start_clock(self, place: Place, starts_at: float = math.inf) -> None:
        """The player has this state, or never will. Either way their clock may run."""
        if place.role == Role.HAND and place.seat:
            self._tap_shown = place.seat.acted_at
        if (prompt := self._prompt_of(place)) and prompt.id > self.row.turn_id:
            at = self.env.service.clock.play_time()
            self.row = self.row._replace(turn_id=prompt.id, shown_at=min(at, starts_at))
            if place.turn:
                self.display.live.report_shown(place.table, prompt.seat.key, Shown(prompt.id, at))

    def _prompt_of(self, place: Place) -> Prompt | None:
        return place.prompt(self.env.service.timing.limits(place.table.pace))

    def _owes_ring(self, prompt: Prompt | None) -> bool:
        """Whether the player must act, and has neither been rung nor tapped since."""
        if prompt is None or self.row.turn_id >= prompt.began:
            return False
        return not self._ringer.is_answered(prompt)

    def _ring_delay(self) -> float:
        if self._prompt is None or self.message_id is None:
            return 0.0
        longest = self.env.api.tuning.ring_after
        return self._ringer.seconds_until_ring(self._prompt, longest, self.env.service.clock())

    def _priority(self) -> Priority:
        place, table, seat = self.place, self.place.table, self.place.seat
        if place.role != Role.HAND or seat is None:
            return Priority.LOBBY
        if self._unrung_version >= place.version and self._owes_ring(self._prompt):
            return Priority.RING
        if place.turn:
            return Priority.TURN
        if self.display.live.game_in_sight(place):
            return Priority.IDLE_HAND
        if self.is_repost_due() or seat.acted_at > self._tap_shown:
            return Priority.TAPPED
        if not isinstance(table, Playing):
            return Priority.RESULT
        if not seat.computer_plays and legal_moves(table.game, table.position(seat)):
            return Priority.PLAYABLE
        return Priority.IDLE_HAND
