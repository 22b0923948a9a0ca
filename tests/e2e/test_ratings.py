"""Ratings in results, /top and /stats."""

from durak_bot.service.people import stats
from simulation.players import hand, with_button
from tests.e2e.steps import at_table, give_up, put
from tests.e2e.tabletop import command, deal_again, details, finished, full_record, lose, plain

DAY = 24 * 3600


async def numbers(world, group, people):
    careers = [await stats.career_of(world.bot.service, p.id, group and group.id) for p in people]
    return [career and career.rating.number for career in careers]


async def test_top_has_pages_and_a_persons_month_starts_afresh(world, clock):
    group, people, _ = await finished(world, 2, fool=1)
    top = await world.say(people[0], group, "/top")

    await world.tap(people[1], top, "Rating")
    assert "1. Mum: 1542? · 1 game\n2. Dad: 1458? · 1 game" in top.text
    await world.tap(people[1], top, "Season")
    assert "No tournament has been played" in top.text
    assert "the durak in 1 of 1 rated games · rating −42" in await full_record(
        world, people[1], group
    )

    await clock.run(32 * DAY)
    assert "This month" not in await full_record(world, people[1], group)
    await deal_again(world, group, people)
    await lose(world, people, people[0], table_id=2)
    assert "This month: the durak in 0 of 1" in await full_record(world, people[1], group)


async def test_stats_has_a_chart_and_in_a_reply_the_record_between_the_two(world):
    group, people, _ = await finished(world, 3, fool=1)
    mum, dad, _ = people
    await deal_again(world, group, people)
    await lose(world, people, dad, table_id=2)

    record = await world.say(
        mum, group, "/stats@" + world.tg.bot_username, reply_thread=dad.say(group, "hi")
    )

    assert record.photo and "Dad, in this group" in record.text
    assert "Rated games: 2\nOut earlier: Mum 2, Dad 0\nThe durak: Mum 0, Dad 2" in record.text


async def test_a_group_that_allows_no_photos_gets_the_record_as_text(world):
    group, (mum, _), _ = await finished(world, 2, fool=1)
    group.forbid_photos()

    assert "Rating: 1542?" in await command(world, mum, group, "/stats")
    assert group.last.photo is None


async def test_a_forfeit_is_rated_as_a_loss(world):
    group, mum, dad = await at_table(world, "6H 7D", "AS", bout=9)

    await give_up(world, dad, dad.chat)

    assert await numbers(world, group, [mum, dad]) == [1542, 1458]
    assert "Dad: 1 of 1 · 1458? (−42)" in await details(world, mum)


async def test_games_without_a_group_have_a_rating_of_their_own(world):
    group, people, _ = await finished(world, 2, fool=1)
    for person in people:
        await world.tap(person, with_button(person.chat, "Find an opponent"), "Find an opponent")
        await put(world, person, "Classic")

    await lose(world, people, people[0], table_id=2)

    assert await numbers(world, group, people) == [1542, 1458]
    assert await numbers(world, None, people) == [1458, 1542]
    assert "1458? (−42)" in plain(hand(people[0])) and "1542" not in hand(people[0]).text
    record = await command(world, people[0], people[0].chat, "/stats")
    assert "Rating without a group: 1458?" in record
