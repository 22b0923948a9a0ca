"""A table: its seats, its game and its clocks. One table is one game; a rematch is a new one."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import PlainSerializer, PlainValidator

from durak_bot.computer import Level
from durak_bot.rules import BoutEnd, Game, Rules, from_snapshot, to_snapshot
from durak_bot.store.people import Person
from durak_bot.store.tables import Tie
from durak_bot.tableview import Closure, Event, Pace, Page, Standing, Status, Task

from .refusal import Refusal

STOP_VOTE_BOUTS = 3
_StoredGame = Annotated[Game, PlainValidator(from_snapshot), PlainSerializer(to_snapshot)]


@dataclass(slots=True)
class Ask:
    """The game is waiting for a person. Times are play time."""

    task: Task
    since: int  # the table's version when the wait began
    id: int  # its version when the clock last started afresh
    started: float
    delivered: bool = False  # whether `started` allows for the hand's way to the player
    past_half: bool = False
    spent: float = 0.0  # the seconds used before `started`
    pauses: int = 0


@dataclass(slots=True)
class Seat:
    key: int  # unlike a position, it does not change in the lobby
    person: Person | None = None  # None for a computer, and for a person who was erased
    level: Level | None = None
    standing: Standing = Standing.SEATED
    was_fool: bool = False
    left_chat: bool = False  # the person has left the group since, and gets no rematch from here
    ask: Ask | None = None
    missed_turns: int = 0
    missed_throw_ins: int = 0
    nudges: int = 0
    declined: list[str] = field(default_factory=list)  # cards passed on in this bout
    choosing: str | None = None  # the card that awaits a second tap
    tapped_at: float = 0.0
    posting: int = 0  # raised to have the hand sent as a new message
    out_in_bout: int | None = None
    stop_vote_bout: int | None = None
    tally: tuple[int, int] | None = None

    @property
    def is_present(self) -> bool:
        """Whether a person has this seat and has not left it."""
        return self.person is not None and self.standing not in (Standing.LEFT, Standing.KICKED)

    @property
    def is_still_around(self) -> bool:
        return self.is_present and not self.left_chat

    @property
    def computer_plays(self) -> bool:
        return not self.is_present or self.standing == Standing.AWAY


@dataclass(slots=True)
class Table:
    # These have columns of their own. The rest is stored as one JSON document.
    id: int = 0
    chat_id: int = 0
    topic_id: int | None = None
    status: Status = Status.LOBBY
    version: int = 0
    computer_due_at: float | None = None
    settled: bool = False
    updated_at: float = 0.0

    title: str = ""
    language: str | None = None
    rules: Rules = field(default_factory=Rules)
    pace: Pace = Pace.NORMAL
    seats: list[Seat] = field(default_factory=list)
    next_key: int = 0
    host_key: int = 0
    page: Page = "seats"
    rematch_of: int | None = None
    deals_by_itself: bool = False
    posting: int = 0  # raised to have the lobby or board sent as a new message
    active_at: float = 0.0  # play time of the last move, or of the last change to the lobby
    closure: Closure | None = None

    deck: str = ""
    last_fool: int | None = None
    game: _StoredGame | None = None
    move_count: int = 0
    events: list[Event] = field(default_factory=list)
    last_bout: BoutEnd | None = None
    nudged: int | None = None  # the seat that is mentioned in the group just now

    @property
    def is_private(self) -> bool:
        return self.chat_id >= 0

    @property
    def is_open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def running_game(self) -> Game:
        if self.status != Status.PLAYING or self.game is None:
            raise Refusal("not-dealt" if self.is_open else "table-ended")
        return self.game

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_present]

    @property
    def people_with_cards(self) -> list[Seat]:
        return [seat for seat in self.people if seat.out_in_bout is None]

    @property
    def has_clock(self) -> bool:
        return len(self.people) > 1

    @property
    def is_paused(self) -> bool:
        standings = {seat.standing for seat in self.people_with_cards}
        return self.status == Status.PLAYING and standings == {Standing.AWAY}

    @property
    def host(self) -> Seat | None:
        """Whoever opened the table or, failing them, the next person who is at it."""
        first = next((i for i, seat in enumerate(self.seats) if seat.key == self.host_key), 0)
        people = [seat for seat in self.seats[first:] + self.seats[:first] if seat.is_present]
        attending = (seat for seat in people if seat.standing in (Standing.SEATED, Standing.HELD))
        return next(attending, None)

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal("table-ended")

    def wants_stop(self, seat: Seat) -> bool:
        """A vote to stop lapses after a few bouts, so that an old one cannot be cashed in."""
        if self.game is None or seat.stop_vote_bout is None or not seat.is_present:
            return False
        return self.game.bout - seat.stop_vote_bout < STOP_VOTE_BOUTS

    def seat_of(self, person_id: int) -> Seat | None:
        return next((s for s in self.seats if s.person and s.person.id == person_id), None)

    def seat_by_key(self, key: int) -> Seat:
        for seat in self.seats:
            if seat.key == key:
                return seat
        raise Refusal("seat-gone")

    def position(self, seat: Seat) -> int:
        return next(i for i, other in enumerate(self.seats) if other is seat)

    def add_seat(self, person: Person | None, level: Level | None = None) -> Seat:
        seat = Seat(self.next_key, person, level)
        self.next_key += 1
        self.seats.append(seat)
        return seat

    def ties(self) -> dict[int, Tie]:
        return {seat.person.id: self._tie(seat) for seat in self.seats if seat.person}

    def _tie(self, seat: Seat) -> Tie:
        if not self.is_open or not seat.is_present:
            return Tie.PAST
        is_live = seat.standing != Standing.INVITED and seat.out_in_bout is None
        return Tie.LIVE if is_live else Tie.WATCHING
