"""A table in each of its phases. One table is one game; a rematch is a new table."""

from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any, Self, TypeVar

from durak_bot.computer import Level
from durak_bot.rules import Card, Game, Rules, Shuffle
from durak_bot.rules.copying import replace

from .clock import Pace, PlayTime, Task, Turn
from .deal import Deal
from .kinds import Kind, TournamentTable
from .outcome import FoolCount, Outcome, RatingChange
from .refusals import Cause, Refusal
from .seats import Involvement, Seat, Standing
from .venue import Origin, Venue

STOP_VOTE_BOUTS = 3

_T = TypeVar("_T")
_Phase = TypeVar("_Phase", bound="Table")


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    CLOSED = "closed"  # ended without a result


@dataclass(frozen=True, slots=True)
class Player:
    """What a running game keeps of a seat, beside its cards."""

    turn: Turn | None = None
    missed_turns: int = 0
    missed_throw_ins: int = 0
    slow_turns: int = 0  # leads and defences that took over half their time
    is_slow: bool = False  # this is one of them
    declined: frozenset[Card] = frozenset()  # cards passed on in this bout
    may_be_absent: bool = False  # was dealt to unasked, and has not been heard from since
    passes_ahead: bool = False  # on all that is left of this bout
    passes_at: float | None = None  # when the bot passes for them, having nothing to throw in
    stop_vote_bout: int | None = None
    has_forfeited: bool = False
    left_early: bool = False  # before the game was really played
    is_tallied: bool = False  # a forfeit is, before the game's end
    moved_in_bout: int = 0  # the bout of their last own move
    tips: frozenset[Task] = frozenset()  # the decisions that a newcomer has yet to make once


@dataclass(frozen=True, slots=True)
class RematchCall:
    """A rematch of this game has been asked for. Seats are named by key."""

    since: int  # this table's version when it was first asked for
    accepted: tuple[int, ...] = ()  # both are empty once no lobby waits
    awaited: tuple[int, ...] = ()
    declined: tuple[int, ...] = ()
    is_dealt: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """What all phases share. Every table is a Lobby, is Playing or has Ended."""

    id: int = 0  # 0 until it is stored
    version: int = 0  # goes up each time it is stored
    kind: Kind
    venue: Venue | None
    origin: Origin
    rematch_of: int | None = None
    series_id: int | None = None  # in a rematch, the company's first table
    series_games: int = 0  # finished before this one
    rules: Rules
    pace: Pace
    seats: tuple[Seat, ...]
    host_key: int
    active_at: PlayTime  # of the last move, or of the last change to the lobby
    barred: tuple[int, ...] = ()  # kicked from the lobby or, without a group, from the series
    booked: tuple[int, ...] = ()  # people who asked in mid-game for a seat in the rematch
    shuffle: Shuffle | None = None  # unless it was dealt before there were seals

    @property
    def status(self) -> Status:
        raise NotImplementedError

    @property
    def game(self) -> Game | None:
        return None

    @property
    def forfeits(self) -> tuple[int, ...]:
        """The positions of those who gave up, or were kicked for being away."""
        return ()

    @property
    def series(self) -> int:
        """The id of its company's first table."""
        return self.series_id or self.id

    @property
    def is_open(self) -> bool:
        return not isinstance(self, Ended)

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_present]

    @property
    def people_with_cards(self) -> list[Seat]:
        out = self.game.out if self.game else frozenset()
        return [seat for i, seat in enumerate(self.seats) if seat.is_present and i not in out]

    @property
    def has_clock(self) -> bool:
        return len(self.people) > 1 or isinstance(self.kind, TournamentTable)

    @property
    def is_solo(self) -> bool:
        """Whether all seats but one are the computer's own."""
        return [seat.level for seat in self.seats].count(None) == 1

    @property
    def takes_guests(self) -> bool:
        """Whether a link to it seats whoever opens it."""
        return False

    @property
    def is_paused(self) -> bool:
        return False

    @property
    def host(self) -> Seat | None:
        """Whoever opened the table or, failing them, the next person who is at it."""
        first = next((i for i, seat in enumerate(self.seats) if seat.key == self.host_key), 0)
        people = [seat for seat in self.seats[first:] + self.seats[:first] if seat.is_present]
        attending = (seat for seat in people if seat.standing in (Standing.SEATED, Standing.HELD))
        return next(attending, None)

    def seat_of(self, person_id: int) -> Seat | None:
        for seat in self.seats:
            if seat.person and seat.person.id == person_id:
                return seat
        return None

    def seat_by_key(self, key: int) -> Seat:
        for seat in self.seats:
            if seat.key == key:
                return seat
        raise Refusal(Cause.SEAT_GONE)

    def position(self, seat: Seat) -> int:
        for position, other in enumerate(self.seats):
            if other.key == seat.key:
                return position
        raise ValueError("the seat is not at this table")

    def turn_of(self, seat: Seat) -> Turn | None:
        return None

    def wants_stop(self, seat: Seat) -> bool:
        return False

    def involvements(self) -> dict[int, Involvement]:
        """By person."""
        involved = dict.fromkeys((*self.barred, *self.booked), Involvement.PAST)
        out, is_open = self.game.out if self.game else (), self.is_open
        for position, seat in enumerate(self.seats):
            if seat.person and is_open and seat.is_present:
                is_live = position not in out and seat.standing != Standing.INVITED
                involved[seat.person.id] = Involvement.LIVE if is_live else Involvement.WATCHING
            elif seat.person:
                involved[seat.person.id] = Involvement.PAST
        return involved

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal(Cause.TABLE_ENDED)

    def as_lobby(self) -> "Lobby":
        if not isinstance(self, Lobby):
            raise Refusal(Cause.ALREADY_DEALT if self.is_open else Cause.TABLE_ENDED)
        return self

    def as_playing(self) -> "Playing":
        if not isinstance(self, Playing):
            raise Refusal(Cause.NOT_DEALT if self.is_open else Cause.TABLE_ENDED)
        return self

    def with_seat(self, seat: Seat) -> Self:
        """With this seat in place of the one that has its key."""
        return replace(self, seats=replacing(self.seats, self.position(seat), seat))

    def become(self, phase: type[_Phase], **own: Any) -> _Phase:
        shared = {field.name: getattr(self, field.name) for field in fields(Table)}
        return phase(**shared, **own)


@dataclass(frozen=True, slots=True, kw_only=True)
class Lobby(Table):
    next_key: int
    deals_by_itself: bool = False
    offers_computer: bool = False  # its person has waited a while for an opponent

    @property
    def takes_guests(self) -> bool:
        return self.kind.has_link and not self.deals_by_itself

    @property
    def status(self) -> Status:
        return Status.LOBBY


@dataclass(frozen=True, slots=True, kw_only=True)
class Playing(Table):
    deal: Deal
    players: tuple[Player, ...]  # by position

    @property
    def status(self) -> Status:
        return Status.PLAYING

    @property
    def game(self) -> Game:
        return self.deal.game

    @property
    def forfeits(self) -> tuple[int, ...]:
        return tuple(i for i, player in enumerate(self.players) if player.has_forfeited)

    @property
    def is_paused(self) -> bool:
        return {seat.standing for seat in self.people_with_cards} == {Standing.AWAY}

    @property
    def gone(self) -> set[int]:
        """The positions that no longer compete. Leaving after one's last card loses nothing."""
        return {
            position
            for position, (seat, player) in enumerate(zip(self.seats, self.players, strict=True))
            if player.has_forfeited
            or seat.standing == Standing.KICKED
            or (seat.standing == Standing.LEFT and player.may_be_absent)
        }

    def turn_of(self, seat: Seat) -> Turn | None:
        return self.players[self.position(seat)].turn

    def wants_stop(self, seat: Seat) -> bool:
        """A vote to stop lapses after a few bouts, so that an old one cannot be cashed in."""
        voted_in = self.players[self.position(seat)].stop_vote_bout
        if voted_in is None or not seat.is_present:
            return False
        return self.game.bout - voted_in < STOP_VOTE_BOUTS

    def with_player(self, position: int, **changes: Any) -> Self:
        if all(getattr(self.players[position], name) == value for name, value in changes.items()):
            return self
        player = replace(self.players[position], **changes)
        return replace(self, players=replacing(self.players, position, player))


@dataclass(frozen=True, slots=True, kw_only=True)
class Ended(Table):
    outcome: Outcome
    deal: Deal | None = None  # None for a lobby that closed
    # By seat key, for those whom the game counted for: their record with it.
    fool_counts: tuple[tuple[int, FoolCount], ...] = ()
    ratings: tuple[tuple[int, RatingChange], ...] = ()  # by seat key too
    first_beaten: tuple[tuple[int, Level], ...] = ()  # the highest level, by seat key too
    rematch: RematchCall | None = None

    @property
    def status(self) -> Status:
        return Status.FINISHED if self.outcome.has_result else Status.CLOSED

    @property
    def game(self) -> Game | None:
        return self.deal.game if self.deal else None

    @property
    def forfeits(self) -> tuple[int, ...]:
        return self.outcome.forfeits


def deal_of(table: Table) -> Deal | None:
    return table.deal if isinstance(table, Playing | Ended) else None


def replacing(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    return (*items[:index], item, *items[index + 1 :])
