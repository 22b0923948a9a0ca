"""Rating a game among people, in the transaction that stores its end."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

from durak_bot.store import Connection, duels, people, ratings
from durak_bot.store.duels import DuelRow
from durak_bot.table.phases import Ended
from durak_bot.table.placing import places
from durak_bot.table.rating import Career, Rating, RatingChange, rated

GAMES_CHARTED = 50


def is_rated(table: Ended) -> bool:
    """Stopping a game that somebody has given up does not spare their rating."""
    has_result = table.outcome.closure is None or bool(table.forfeits)
    return has_result and not any(seat.level for seat in table.seats) and len(places(table)) > 1


async def rate(connection: Connection, table: Ended, month: int) -> Ended:

    placed = places(table)
    scope = table.venue.group_id if table.venue else ratings.NO_GROUP
    seated = {i: person.id for i in placed if (person := table.seats[i].person)}
    # Whoever was erased since sitting down plays as a newcomer, and nothing is kept of them.
    stored = await people.find(connection, list(seated.values()))
    ids = {position: person_id for position, person_id in seated.items() if person_id in stored}
    known = await ratings.lock(connection, scope, ids.values())
    careers = {i: known.get(ids.get(i, 0), Career()) for i in placed}
    after = rated({i: c.rating for i, c in careers.items()}, placed, _sides(table, placed))

    fools = table.outcome.counted_fools
    continued = {ids[i]: _continued(careers[i], after[i], i in fools, month) for i in ids}
    await ratings.save(connection, scope, continued)
    if table.venue:
        await duels.add(connection, _duels(scope, ids, placed, fools))
    changes = tuple((table.seats[i].key, _change(careers[i].rating, after[i])) for i in ids)
    return replace(table, ratings=changes)


def _sides(table: Ended, placed: Mapping[int, float]) -> list[list[int]]:
    """A team that has lost a player is no match for a whole one, so then each stands alone."""
    if table.rules.teams and len(placed) == len(table.seats) and not table.forfeits:
        return [[i for i in placed if table.rules.side(i) == side] for side in (0, 1)]
    return [[position] for position in placed]


def _change(before: Rating, after: Rating) -> RatingChange:
    return RatingChange(after.number, after.number - before.number, after.is_provisional)


def _continued(career: Career, rating: Rating, is_fool: bool, month: int) -> Career:
    so_far = career if career.month == month else Career()
    return Career(
        rating,
        (*career.history[-GAMES_CHARTED:], rating.number),
        month,
        so_far.month_games + 1,
        so_far.month_fools + is_fool,
        so_far.month_change + rating.number - career.rating.number,
    )


def _duels(
    group_id: int, ids: Mapping[int, int], placed: Mapping[int, float], fools: tuple[int, ...]
) -> list[DuelRow]:
    rows = []
    for one, other in combinations(sorted(ids, key=ids.__getitem__), 2):
        facts = (
            placed[one] < placed[other],
            placed[other] < placed[one],
            one in fools,
            other in fools,
        )
        rows.append(DuelRow(group_id, ids[one], ids[other], 1, *map(int, facts)))
    return rows
