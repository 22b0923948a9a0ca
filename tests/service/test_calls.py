import json

from durak_bot.service import locking
from durak_bot.service.people import calls, groups, leaving
from durak_bot.service.people.calls import PEOPLE_AT_ONCE, CallPeople
from durak_bot.service.seating.lobbies import CALLS_A_DAY
from durak_bot.store import jobs
from durak_bot.table.requests import Leave
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person
from durak_bot.table.venue import Venue
from tests.service.club import DAD, IRA, MUM
from tests.table.tables import FAMILY

MINUTE, DAY = 60, 24 * 3600


async def wish(club, actor, when):
    await club.perform(calls.wish(await club.at(FAMILY, actor), FAMILY, when))


async def called(club):
    """Run the jobs that call people. Returns the ids of those who are called."""
    person_ids = []
    while True:
        async with club.service.database.write() as connection:
            if not (due := await jobs.next_due(connection, 1)):
                return person_ids
            row = await jobs.claim(connection, due[0][0], club.now, club.now + 1)
            await jobs.remove(connection, due[0][0])
        calling = await club.perform(calls.take_turn(CallPeople(**json.loads(row.details))))
        person_ids += [wish.person.id for wish in calling.wishes] if calling else []


async def open_and_close(club, then_wait=11 * MINUTE, venue=FAMILY):
    lobby = await club.open(MUM, venue=venue)
    person_ids = await called(club)
    await club.submit(MUM, Leave(lobby.id))
    club.let_pass(then_wait)
    return person_ids


async def test_next_time_is_once_and_the_host_is_not_called(club):
    for actor in (MUM, DAD):
        await wish(club, actor, "next")

    assert [await open_and_close(club) for _ in range(2)] == [[DAD.person.id], []]


async def test_every_time_lasts_until_it_is_turned_off_and_is_limited(club):
    await wish(club, DAD, "always")

    soon = [await open_and_close(club, then_wait=6 * MINUTE) for _ in range(2)]
    later = [await open_and_close(club) for _ in range(CALLS_A_DAY + 1)]
    assert sum(map(len, soon)) == 1 and sum(map(len, soon + later)) == CALLS_A_DAY

    club.let_pass(DAY)
    assert await open_and_close(club) == [DAD.person.id]
    await wish(club, DAD, "never")
    assert await open_and_close(club) == []


async def test_a_call_is_held_back_and_not_used_up_while_its_person_plays_there(club):
    await wish(club, DAD, "next")
    await club.deal(DAD, IRA, venue=FAMILY)
    assert await open_and_close(club) == []

    await club.lose(DAD)

    assert await open_and_close(club) == [DAD.person.id]


async def test_a_large_group_is_called_whole_also_after_an_upgrade(club):
    crowd, supergroup = range(100, 100 + PEOPLE_AT_ONCE + 2), Venue(-2)
    for actor in (Actor(Person(n, f"P{n}")) for n in crowd):
        await club.perform(locking.sign_up(actor))
        await wish(club, actor, "next")
    await club.perform(groups.upgrade(FAMILY.group_id, supergroup.group_id))
    await club.perform(leaving.leave_group(crowd[0], supergroup))

    assert await open_and_close(club, venue=supergroup) == list(crowd[1:])
