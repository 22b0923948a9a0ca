"""A tournament and its entrants."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Literal, Self

from durak_bot.rules import Rules
from durak_bot.table.clock import Pace, PlayTime
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.seats import Person
from durak_bot.table.venue import Venue

FEWEST_ENTRANTS, MOST_ENTRANTS = 4, 64
USUAL_ROUNDS, MOST_ROUNDS = 3, 9
LONGEST_WAIT = 24 * 3600

Finish = Literal["played", "stopped", "deserted", "idle"]


class Stage(StrEnum):
    SIGN_UP = auto()
    ROUND = auto()
    BREAK = auto()
    OVER = auto()


class Attendance(StrEnum):
    IN = auto()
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

    @property
    def is_in(self) -> bool:
        return self.attendance == Attendance.IN


@dataclass(frozen=True, slots=True, kw_only=True)
class Tournament:
    id: int = 0  # 0 until it is stored
    version: int = 0  # goes up each time it is stored
    venue: Venue
    rules: Rules
    pace: Pace
    rounds: int
    wait: int  # the seconds after which it starts by itself; with 0, its host starts it
    stage: Stage = Stage.SIGN_UP
    round: int = 0  # the last that was dealt
    since: PlayTime  # when this stage began, or when its wait last began anew
    finish: Finish | None = None
    entrants: tuple[Entrant, ...] = ()

    @property
    def is_open(self) -> bool:
        return self.stage != Stage.OVER

    @property
    def attending(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if entrant.is_in]

    @property
    def host(self) -> Person | None:
        """Whoever opened it or, failing them, the next who entered."""
        return next((entrant.person for entrant in self.attending), None)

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

    def finished(self, how: Finish) -> Self:
        """Games that are under way go on, and count for everything but the standings."""
        entrants = tuple(replace(e, table_id=None, was_busy=False) for e in self.entrants)
        return replace(self, stage=Stage.OVER, finish=how, entrants=entrants)

    def require_open(self) -> None:
        if not self.is_open:
            raise Refusal(Cause.TOURNAMENT_OVER)
