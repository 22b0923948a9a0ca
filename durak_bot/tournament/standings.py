"""Who stands where."""

from collections.abc import Collection

from .state import Attendance, Entrant, Tournament

MEDALS = 3


def standings(tournament: Tournament) -> list[tuple[int, Entrant]]:
    """Whoever left and never played has no place."""
    expected = (Attendance.IN, Attendance.DROPPED)
    return ranked(
        [e for e in tournament.entrants if e.games or e.table_id or e.attendance in expected]
    )


def ranked(entrants: Collection[Entrant]) -> list[tuple[int, Entrant]]:
    """With places from 1, which equal points share."""
    in_order = sorted(
        entrants, key=lambda e: (-e.points, not e.games, e.fools, e.table_number, e.key)
    )
    scores = [entrant.points for entrant in in_order]
    return [(scores.index(entrant.points) + 1, entrant) for entrant in in_order]


def medallists(tournament: Tournament) -> list[tuple[int, Entrant]]:
    """All who hold one of the first three places, however many share it. It takes a point."""
    return [(place, e) for place, e in standings(tournament) if place <= MEDALS and e.points]


def duraks(entrants: Collection[Entrant]) -> list[Entrant]:
    """Whoever was the fool most often; of several, those with the fewest points a game."""
    shame = {e: (e.fools, -e.points / e.games) for e in entrants if e.fools}
    worst = max(shame.values(), default=None)
    return [entrant for entrant, own in shame.items() if own == worst]


def has_results(tournament: Tournament) -> bool:
    return any(entrant.games for entrant in tournament.entrants)
