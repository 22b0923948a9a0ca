import asyncio
from collections import Counter
from contextlib import suppress
from random import Random

from durak_bot.service import agenda
from durak_bot.service.seating import pairing
from durak_bot.store import Database
from durak_bot.table.refusals import Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person
from tests.service.club import Club


async def test_two_workers_never_pair_one_person_twice(postgres_url):
    people = [Actor(Person(n, f"P{n}")) for n in range(1, 41)]
    rng = Random(1)

    async def ask(club, actor):
        with suppress(Refusal):
            await club.perform(pairing.seek(actor, rng.choice(["classic", "transfer"])))

    async with Database.open(postgres_url) as one, Database.open(postgres_url) as other:
        clubs = Club(one), Club(other)
        for eight in (people[start : start + 8] for start in range(0, len(people), 8)):
            await asyncio.gather(*(ask(club, actor) for actor in eight * 2 for club in clubs))
        seats = [(await agenda.of(clubs[0].service, a.person.id)).tables for a in people]

    assert Counter(map(len, seats)) == {1: len(people)}
    assert sum(table.game is None for (table,) in seats) <= 2
    assert all(len(table.involvements()) == 2 for (table,) in seats if table.game)
