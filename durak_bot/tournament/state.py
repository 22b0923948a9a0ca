"""A tournament and its entrants."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Any, Literal, NamedTuple, Self

from durak_bot.rules import Rules
from durak_bot.table.clock import Pace, PlayTime
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.seats import Person
from durak_bot.table.venue import Venue

FEWEST_ENTRANTS, MOST_ENTRANTS = 4, 256
USUAL_ROUNDS, MOST_ROUNDS = 3, 9
DAYS_AHEAD = 14
WEEKS_OF_GRACE = 2

Finish = Literal["played", "stopped", "deserted", "idle", "missed"]


class Now(NamedTuple):
    play: PlayTime
    wall: float  # as people tell the time


class Stage(StrEnum):
    SIGN_UP = auto()
    ROUND = auto()
    BREAK = auto()
    OVER = auto()


class Attendance(StrEnum):
    IN = auto()
    ASKED = auto()  # to check in, and dealt in only once they have
    LEFT = auto()
    DROPPED = auto()  # for being absent
    GONE = auto()  # from the group, so that only from there can they come back


@dataclass(frozen=True, slots=True)
class Entrant:
    key: int  # in the order of entering. It is also the key of their seat at every table
    person: Person | None  # None once they are erased
    attendance: Attendance = Attendance.IN
    points: int = 0
    games: int = 0
    fools: int = 0
    table_id: int | None = None  # while their game of this round goes on
    was_busy: bool = False  # at another table, when this round was dealt
    table_number: int = 0  # in this round, from 1
    entered_at: float = 0  # or checked in, by the wall clock

    @property
    def is_in(self) -> bool:
        return self.attendance == Attendance.IN

    @property
    def is_expected(self) -> bool:
        return self.attendance in (Attendance.IN, Attendance.ASKED)


@dataclass(frozen=True, slots=True)
class Plan:
    starts_at: float | None = None  # by the wall clock. Until it is set, its host starts it
    check_in_ends: PlayTime | None = None  # set once it is about to start
    was_put_off: bool = False
    announcements: int = 0  # how often its group has had to be told of it anew
    weekly: int | None = None  # the minute of the week, in the group's zone
    weeks_left: int = WEEKS_OF_GRACE  # to which too few may come. With none, it has stopped


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    id: int = 0  # 0 until it is stored
    version: int = 0  # goes up each time it is stored
    venue: Venue
    rules: Rules
    pace: Pace
    rounds: int
    wait: int  # the seconds ahead for which it was set, if that is how it was
    plan: Plan = Plan()
    zone: str | None = None  # the group's, once that is known
    stage: Stage = Stage.SIGN_UP
    round: int = 0  # the last that was dealt
    since: PlayTime  # when this stage began, or when its sign-up was last touched
    season: int | None = None  # the month in which its first round was dealt
    finish: Finish | None = None
    entrants: tuple[Entrant, ...] = ()
    is_archived: bool = False  # it ended so long ago that no message follows it

    @property
    def is_open(self) -> bool:
        return self.stage != Stage.OVER

    @property
    def attending(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.is_in]

    @property
    def host(self) -> Person | None:
        """Whoever opened it or else entered next. A weekly one's host need not play."""
        is_weekly = self.plan.weekly is not None
        around = (e for e in self.entrants if e.attendance != Attendance.GONE)
        return next((e.person for e in around if e.is_expected or is_weekly), None)

    @property
    def is_at_hand(self) -> bool:
        """It is under way, or may begin at any moment."""
        return bool(self.round) or self.plan.starts_at is None or self.is_checking_in

    @property
    def is_checking_in(self) -> bool:
        return self.stage == Stage.SIGN_UP and self.plan.check_in_ends is not None

    @property
    def has_rounds_to_come(self) -> bool:
        return self.is_open and self.round < self.rounds

    @property
    def tables(self) -> set[int]:
        """Those of this round that are still playing."""
        return {entrant.table_id for entrant in self.entrants if entrant.table_id}

    def entrant_of(self, person_id: int) -> Entrant | None:
        return next((e for e in self.entrants if e.person and e.person.id == person_id), None)

    def with_entrant(self, entrant: Entrant) -> Self:
        """With this one in place of the one that has its key."""
        entrants = tuple(entrant if old.key == entrant.key else old for old in self.entrants)
        return replace(self, entrants=entrants)

    def with_plan(self, **changes: Any) -> Self:
        return replace(self, plan=replace(self.plan, **changes))

    def finished(self, how: Finish) -> Self:
        """Games that are under way go on, and count for everything but the standings."""
        entrants = tuple(
            replace(e, table_id=None, table_number=0, was_busy=False) for e in self.entrants
        )
        return replace(self, stage=Stage.OVER, finish=how, entrants=entrants)

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal(Cause.TOURNAMENT_OVER)
