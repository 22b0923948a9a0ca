"""The wall of fools, ratings and the record between two."""

from dataclasses import asdict

from durak_bot.store import duels, ratings, tallies, usage
from durak_bot.store.tallies import EVERYWHERE, Tally
from durak_bot.table.outcome import Score
from durak_bot.table.rating import Career, Duel
from durak_bot.table.seats import Person

from ..actions import Service

TOP_LENGTH = 15


async def scores_of(service: Service, person: Person, group_id: int | None) -> list[Score]:
    """A person's record in one group, or everywhere."""
    async with service.database.read() as connection:
        rows = await tallies.of_person(connection, group_id or EVERYWHERE, person.id)
    return [_score(person.name, t) for t in sorted(rows, key=lambda t: t.with_computers)]


async def top(service: Service, group_id: int) -> list[Score]:
    async with service.database.read() as connection:
        return [
            _score(name, tally)
            for with_computers in (False, True)
            for name, tally in await tallies.worst_in_chat(
                connection, group_id, with_computers, TOP_LENGTH
            )
        ]


async def career_of(service: Service, person_id: int, group_id: int | None) -> Career | None:
    """In one group, or in games without one."""
    async with service.database.read() as connection:
        return await ratings.find(connection, group_id or ratings.NO_GROUP, person_id)


async def duel(service: Service, group_id: int, one_id: int, other_id: int) -> Duel | None:
    async with service.database.read() as connection:
        return await duels.between(connection, group_id, one_id, other_id)


async def top_rated(service: Service, group_id: int) -> list[tuple[str, Career]]:
    async with service.database.read() as connection:
        return await ratings.highest(connection, group_id, TOP_LENGTH)


def this_month(service: Service) -> int:
    """As a career counts it."""
    return usage.month_of(usage.day_of(service.clock.now().wall))


def _score(name: str, tally: Tally) -> Score:
    figures = asdict(tally)
    del figures["chat_id"], figures["person_id"]
    return Score(name=name, **figures)
