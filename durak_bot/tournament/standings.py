"""Who stands where."""

from .state import Attendance, Entrant, Tournament

MEDALS = 3


def standings(tournament: Tournament) -> list[tuple[int, Entrant]]:
    """With places from 1, which equal points share. Whoever left and never played has none."""
    expected = (Attendance.IN, Attendance.DROPPED)
    listed = [e for e in tournament.entrants if e.games or e.table_id or e.attendance in expected]
    ranked = sorted(listed, key=lambda e: (-e.points, not e.games, e.fools, e.key))
    scores = [entrant.points for entrant in ranked]
    return [(scores.index(entrant.points) + 1, entrant) for entrant in ranked]


def medallists(tournament: Tournament) -> list[tuple[int, Entrant]]:
    """All who hold one of the first three places, however many share it. It takes a point."""
    return [(place, e) for place, e in standings(tournament) if place <= MEDALS and e.points]


def duraks_of_the_evening(tournament: Tournament) -> list[Entrant]:
    """Whoever was the fool most often; of several, those with the fewest points a game."""
    shame = {e: (e.fools, -e.points / e.games) for e in tournament.entrants if e.fools}
    return [entrant for entrant, own in shame.items() if own == max(shame.values())]


def has_results(tournament: Tournament) -> bool:
    return any(entrant.games for entrant in tournament.entrants)
