from dataclasses import replace

import pytest

from durak_bot.service.feed import Change
from durak_bot.service.people import leaving
from durak_bot.service.people.leaving import PAST_GAMES_AT_ONCE
from durak_bot.table.ending import end
from tests.service.club import DAD, MUM, until
from tests.table.tables import FAMILY

GAMES = 2 * PAST_GAMES_AT_ONCE + 1


@pytest.fixture
async def history(club):
    """Dad and Mum have many ended games in their group."""
    first = await club.deal(MUM, DAD, venue=FAMILY)

    async def multiply(work):
        ended = await work.save(end(await work.table(first.id), "stopped"))
        for _ in range(GAMES - 1):
            await work.save(replace(ended, id=0))

    await club.perform(multiply)


async def dads_seats(club):
    return [(await club.table(table_id)).seats[1] for table_id in range(1, GAMES + 1)]


async def run_the_jobs(club):
    async with club.running() as news:
        await until(news, lambda item: isinstance(item, Change) and item.table_id == 1)


async def test_erasure_does_the_newest_games_itself_and_leaves_the_rest_to_a_job(club, history):
    await club.perform(leaving.forget(DAD))
    erased = [seat.person is None for seat in await dads_seats(club)]
    assert erased == [False] * (GAMES - PAST_GAMES_AT_ONCE) + [True] * PAST_GAMES_AT_ONCE

    await run_the_jobs(club)

    assert {seat.person for seat in await dads_seats(club)} == {None}


async def test_the_job_spares_the_games_of_somebody_who_has_come_back(club, history):
    await club.perform(leaving.forget(DAD))
    new = await club.deal(MUM, DAD, venue=FAMILY)

    async def stop(work):
        await work.save(end(await work.table(new.id), "stopped"))

    await club.perform(stop)
    await run_the_jobs(club)

    assert (await club.table(new.id)).seat_of(DAD.person.id)


async def test_leaving_a_group_marks_every_game_played_there(club, history):
    await club.perform(leaving.leave_group(DAD.person.id, FAMILY))
    await run_the_jobs(club)

    assert all(seat.left_group and seat.person for seat in await dads_seats(club))
