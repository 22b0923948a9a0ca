"""The wall of fools."""

from dataclasses import asdict

from durak_bot.store import tallies
from durak_bot.store.tallies import EVERYWHERE, Tally
from durak_bot.table.outcome import Score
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


def _score(name: str, tally: Tally) -> Score:
    figures = asdict(tally)
    del figures["chat_id"], figures["person_id"]
    return Score(name=name, **figures)
