from durak_bot.service.people import groups, leaving, stats
from durak_bot.table.requests import AddComputer, DealCards, Stop
from tests.rules.book import position
from tests.service.club import DAD, IRA, MUM
from tests.table.tables import FAMILY

GROUP, SUPERGROUP = FAMILY.group_id, -2


async def numbers(club, group_id, *actors):
    careers = [await stats.career_of(club.service, a.person.id, group_id) for a in actors]
    return [career and career.rating.number for career in careers]


async def game(club, fool, *actors, venue=FAMILY):
    return await club.lose(fool, (await club.deal(*actors, venue=venue)).id)


async def test_a_group_and_games_without_one_have_separate_ratings(club):
    await game(club, DAD, MUM, DAD)
    await game(club, MUM, MUM, DAD, venue=None)

    assert await numbers(club, GROUP, MUM, DAD) == [1542, 1458]
    assert await numbers(club, None, MUM, DAD) == [1458, 1542]


async def test_beating_one_person_all_day_is_worth_three_games_at_most(club):
    for _ in range(12):
        await game(club, DAD, MUM, DAD)
    (evening,) = await numbers(club, GROUP, MUM)

    club.let_pass(24 * 3600)
    await game(club, DAD, MUM, DAD)

    assert 1542 < evening <= 1500 + 3 * 42
    assert (await numbers(club, GROUP, MUM))[0] > evening + 10


async def test_an_upgrade_keeps_ratings_and_an_erasure_takes_only_ones_own(club):
    await game(club, DAD, MUM, DAD, IRA)
    before = await numbers(club, GROUP, MUM, DAD, IRA)
    await club.perform(groups.upgrade(GROUP, SUPERGROUP))
    assert await numbers(club, SUPERGROUP, MUM, DAD, IRA) == before

    await club.perform(leaving.forget(DAD))

    assert await numbers(club, SUPERGROUP, MUM, DAD, IRA) == [before[0], None, before[2]]
    duels = [await stats.duel(club.service, SUPERGROUP, 1, a.person.id) for a in (DAD, IRA)]
    assert duels == [None, (1, (0, 1), (0, 0))]


async def test_a_game_with_a_computer_or_a_stopped_one_is_not_rated(club):
    await club.open(MUM, DAD, venue=FAMILY)
    await club.submit(MUM, AddComputer(1))
    await club.submit(MUM, DealCards(1, without_unconfirmed=False))
    await club.lose(DAD)
    await club.deal(MUM, DAD, venue=FAMILY, game=position("6H 7H", "8H 9H"))
    for actor in (MUM, DAD):
        stopped = await club.submit(actor, Stop(2))

    assert not stopped.is_open and await club.score(DAD) == (1, 1, 0)
    assert await numbers(club, GROUP, MUM, DAD) == [None, None]
