"""Rating a game among people, in the transaction that stores its end."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

from durak_bot.store import Connection, duels, leads, people, ratings, usage
from durak_bot.store.duels import DuelRow
from durak_bot.table.outcome import RatingChange
from durak_bot.table.phases import Ended
from durak_bot.table.rating import Career, Rating, lead_after, rated
from durak_bot.table.verdict import Placing, verdict

GAMES_CHARTED = 50


async def rate(connection: Connection, table: Ended, day: int) -> Ended:
    judged = verdict(table)
    if not any(placing.is_rated for placing in judged):
        return table
    scope = table.venue.group_id if table.venue else ratings.NO_GROUP
    ids = await _stored_people(connection, table)
    moving = [position for position in ids if judged[position].is_rated]
    known = await ratings.of_people(connection, scope, ids.values())
    known |= await ratings.lock(connection, scope, [ids[position] for position in moving])
    careers = [known.get(ids.get(position, 0), Career()) for position in range(len(judged))]

    pairs = list(combinations(moving, 2))
    stored = await leads.among(connection, ids.values(), day)
    so_far = {(i, j): stored.get((ids[i], ids[j]), 0) for i, j in pairs}
    both_ways = so_far | {(j, i): -lead for (i, j), lead in so_far.items()}
    after = rated([career.rating for career in careers], judged, table.rules, both_ways)

    month = usage.month_of(day)
    continued = {ids[i]: _continued(careers[i], after[i], judged[i].is_fool, month) for i in moving}
    await ratings.save(connection, scope, continued)
    now = {(ids[i], ids[j]): lead_after(so_far[i, j], judged[i], judged[j]) for i, j in pairs}
    await leads.save(connection, now, day)
    if table.kind.is_sociable:
        rows = [_duel(scope, ids[i], ids[j], judged[i], judged[j]) for i, j in pairs]
        await duels.add(connection, rows)
    changes = tuple((table.seats[i].key, _change(careers[i].rating, after[i])) for i in moving)
    return replace(table, ratings=changes)


async def _stored_people(connection: Connection, table: Ended) -> Mapping[int, int]:
    """Ids by position, the lowest first. Whoever was erased counts as a newcomer."""
    seated = {seat.person.id: i for i, seat in enumerate(table.seats) if seat.person}
    stored = await people.find(connection, list(seated))
    return {seated[person_id]: person_id for person_id in sorted(stored)}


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


def _duel(group_id: int, first_id: int, second_id: int, first: Placing, second: Placing) -> DuelRow:
    facts = first.is_ahead_of(second), second.is_ahead_of(first), first.is_fool, second.is_fool
    return DuelRow(group_id, first_id, second_id, 1, *map(int, facts))
