"""Who stands where."""

from .state import Entrant, Tournament


def standings(tournament: Tournament) -> list[tuple[int, Entrant]]:
    """With places from 1, which equal points share. Whoever is out and never played has none."""
    listed = [e for e in tournament.entrants if e.games or e.is_in or e.table_id]
    ranked = sorted(listed, key=lambda e: (-e.points, not e.games, e.fools, e.key))
    scores = [entrant.points for entrant in ranked]
    return [(scores.index(entrant.points) + 1, entrant) for entrant in ranked]


def durak_of_the_evening(tournament: Tournament) -> Entrant | None:
    """Whoever was the fool most often; of several, the one with the fewest points a game."""
    fools = [entrant for entrant in tournament.entrants if entrant.fools]
    return max(fools, key=lambda e: (e.fools, -e.points / e.games, e.key), default=None)


def has_results(tournament: Tournament) -> bool:
    return any(entrant.games for entrant in tournament.entrants)
