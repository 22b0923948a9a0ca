"""A group's tournaments of one calendar month, and what a person has won."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from .standings import duraks, ranked
from .state import Entrant


class Evening(NamedTuple):
    tournament_id: int
    began_at: float


@dataclass(frozen=True, slots=True)
class Season:
    month: int
    zone: str
    totals: tuple[Entrant, ...]  # one for each who played, with the sums of their tournaments
    evenings: tuple[Evening, ...] = ()
    is_over: bool = False
    earlier: int | None = None  # the nearest months that have a season
    later: int | None = None

    @property
    def champions(self) -> list[Entrant]:
        return [entrant for place, entrant in ranked(self.totals) if place == 1 and entrant.points]

    @property
    def duraks(self) -> list[Entrant]:
        return duraks(self.totals)


class Title(NamedTuple):
    """Of a season that is over."""

    month: int
    kind: Literal["champion", "durak"]
    group: str


class Honours(NamedTuple):
    medals: tuple[int, ...] = (0, 0, 0)  # how many of each, gold first
    titles: tuple[Title, ...] = ()  # the newest first


def titles_of(season: Season, person_id: int, group: str) -> list[Title]:
    def holds(entrants: list[Entrant]) -> bool:
        return season.is_over and any(e.person and e.person.id == person_id for e in entrants)

    return [
        *([Title(season.month, "champion", group)] if holds(season.champions) else []),
        *([Title(season.month, "durak", group)] if holds(season.duraks) else []),
    ]
