"""Telling one version of a table to the pages at it. What they share is worked out once."""

from collections.abc import Mapping
from functools import cached_property
from typing import NamedTuple

from durak_bot.language.words import Words, words_for
from durak_bot.screens.narration import Narrator
from durak_bot.service.actions import Service
from durak_bot.table.clock import Shown, Task
from durak_bot.table.offers import candidates
from durak_bot.table.phases import Lobby, Playing, Table
from durak_bot.table.requests import DealCards
from durak_bot.table.seats import Seat
from durak_bot.table.view import TableView, own_view, visitors_view

from . import frames, lobby
from .frames import Json
from .lobby import BotAddress
from .page import Page, SharedState


class _Clock(NamedTuple):
    position: int
    task: Task
    turn_id: int
    runs: bool
    left: float


class _Public(NamedTuple):
    narrator: Narrator
    state: SharedState
    tales: Json


class Telling:
    def __init__(
        self,
        service: Service,
        table: Table,
        rematch: Lobby | None,
        shown: Mapping[tuple[int, int], Shown],
        address: BotAddress,
    ) -> None:
        self._service, self._table, self._rematch, self._shown = service, table, rematch, shown
        self._address = address
        self._public = service.view(table)
        is_playing = isinstance(table, Playing)
        self._candidates = candidates(table, frames.ALWAYS_IN_SIGHT) if is_playing else None
        self._public_states: dict[Words, _Public] = {}
        self._onlookers: dict[Words, Json] = {}
        self._now = service.clock.play_time()

    def tell(self, page: Page) -> None:
        """A change that this reader cannot see is not sent: its very coming would tell of it."""
        table, person_id, seen = self._table, page.actor.person.id, self._public
        if seat := table.seat_of(person_id):
            seen = own_view(seen, table, seat, self._now, self._candidates)
            if seat.person and seat.person.language:
                page.words = words_for(seat.person.language).in_character
        if table.game is None:
            self._tell_lobby(page, seen)
            return
        words, next_game = page.words, self._next_game(person_id)
        public = self._public_states.get(words) or self._public_state(words)
        if seat or next_game:
            own = self._own_state(public, seen, next_game)
        else:
            own = self._onlookers.get(words) or self._own_state(public, seen, None)
            self._onlookers[words] = own
        page.show(table, public.state, own, *self._clocks_for(seat))

    def _public_state(self, words: Words) -> _Public:
        narrator, round_ = Narrator(words, self._public), self._public.tournament
        hall = round_ and self._service.tickets.for_tournament(round_.tournament_id)
        state = SharedState(frames.public_state(narrator) | {"hall": hall})
        self._public_states[words] = _Public(narrator, state, frames.tales(narrator))
        return self._public_states[words]

    def _own_state(self, public: _Public, seen: TableView, next_game: TableView | None) -> Json:
        narrator = Narrator(public.narrator.words, seen, public.narrator.names)
        return public.tales | frames.own_state(narrator, next_game)

    def _tell_lobby(self, page: Page, seen: TableView) -> None:
        table, link = self._table, None
        if seen.own_key is None:
            seen = visitors_view(seen, table, page.actor.person, self._now)
        elif table.takes_guests:
            link = self._address.invitation(self._service.tickets.issue("invite", table.id))
        page.show(table, SharedState({}), lobby.state(page.words, seen, link), [], table.id)

    def _next_game(self, person_id: int) -> TableView | None:
        if (table := self._rematch) is None or (seat := table.seat_of(person_id)) is None:
            return None
        return own_view(
            self._service.view(table), table, seat, self._now, candidates(table, (DealCards,))
        )

    def _clocks_for(self, seat: Seat | None) -> tuple[list[Json], object]:
        """Those that the reader may know of, and a key to them that time does not change."""
        own, allowed = seat and self._table.position(seat), self._public.limits.allowed
        # Whose throw-in is awaited would tell what the others lack.
        known = [
            (clock, clock.runs or clock.position == own)
            for clock in self._clocks
            if clock.task != Task.THROW_IN or clock.position == own
        ]
        told = [
            {
                "seat": clock.position,
                "left": clock.left,
                "allowed": allowed(clock.task),
                "runs": runs,
            }
            for clock, runs in known
            if self._public.has_clock
        ]
        return told, (self._table.id, [(c.position, c.turn_id, runs) for c, runs in known])

    @cached_property
    def _clocks(self) -> list[_Clock]:
        table, now, clocks = self._table, self._now, []
        for position, player in enumerate(table.players if isinstance(table, Playing) else ()):
            if (turn := player.turn) is None:
                continue
            seat = table.seats[position]
            clock, shown = turn.clock, self._shown.get((table.id, seat.key))
            if shown and shown.turn_id >= turn.id and not clock.is_running:
                clock = clock.started(min(shown.at, now))
            runs = clock.is_running or bool(self._service.presence.game_in_sight(table, seat))
            left = max(0.0, self._public.limits.allowed(turn.task) - clock.used(now))
            clocks.append(_Clock(position, turn.task, turn.id, runs, round(left, 1)))
        return clocks
