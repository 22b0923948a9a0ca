"""What a person sees of a puzzle, or of a mistake that they try again."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from durak_bot.coach import Puzzle
from durak_bot.coach.exercises import UNTRIED, Attempt

from .seats import Person
from .view import TableView

TODAY = "today"


class Way(NamedTuple):
    """Something to do other than a move."""

    name: Literal["try-again", "start-again", "show-me", "puzzle-earlier"]
    subject: str
    attempt: str


@dataclass(frozen=True, slots=True)
class Practice:
    subject: str  # with the attempt's text, all that a button or a page needs in order to go on
    attempt: Attempt
    person: Person
    # Of a puzzle
    puzzle: Puzzle | None = None
    was_solved: bool = False
    earlier: int | None = None  # the nearest one before it that they have not solved
    # Of a mistake
    table: TableView | None = None

    @property
    def ways(self) -> list[Way]:
        attempt, subject, ways = self.attempt, self.subject, []
        if attempt.slip is not None:
            ways.append(Way("try-again", subject, str(attempt.rewound())))
        elif attempt.moves:
            ways.append(Way("start-again", subject, UNTRIED))
        if attempt.rewound().legal:
            ways.append(Way("show-me", subject, str(attempt)))
        if self.earlier and (attempt.is_solved or not attempt.moves or len(ways) < 2):
            ways.append(Way("puzzle-earlier", puzzle_subject(self.earlier), UNTRIED))
        return ways


def puzzle_subject(number: int) -> str:
    return f"p{number}"


def mistake_subject(table_id: int, place: int) -> str:
    return f"m{table_id}-{place}"
