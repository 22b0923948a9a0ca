import pytest
from sqlalchemy import text

from durak_bot.service.feed import Change, Gap
from durak_bot.store import Database
from tests.rules.book import position
from tests.service.club import DAD, MUM, Club, until

GAME = position("8H 8D KC", "9H 6D 7C")


def is_gap(item):
    return isinstance(item, Gap)


async def test_a_follower_hears_of_a_change_only_if_it_is_committed(club):
    await club.deal(MUM, DAD, game=GAME)
    heard = []

    async def fail_after_saving(work):
        await work.save(await work.table(1))
        raise RuntimeError

    with club.service.feed.followed_by(heard.append):
        with pytest.raises(RuntimeError):
            await club.perform(fail_after_saving)
        table = await club.play(MUM, "attack 8H")

    assert heard == [Change(1, 1, table.version, (1, 2), True, table, moves=1)]


async def test_a_follower_that_fails_spoils_neither_the_action_nor_the_others(club):
    heard, feed = [], club.service.feed
    with feed.followed_by(lambda _: 1 / 0), feed.followed_by(heard.append):
        table = await club.open(MUM)

    assert [change.table for change in heard] == [table]


async def test_every_worker_hears_each_change_once_and_of_a_gap_in_its_hearing(postgres_url):
    async with Database.open(postgres_url) as database:
        one, other = Club(database), Club(database)
        async with one.running() as own_news, other.running() as news:
            for queue in (own_news, news):
                await until(queue, is_gap)

            table = await one.open(MUM)
            assert await news.get() == Change(1, 1, table.version, (MUM.person.id,))

            async with database.write() as connection:
                await connection.execute(
                    text(
                        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                        "WHERE datname = current_database() AND (query = 'SELECT 1' "
                        "OR query LIKE 'LISTEN%')"
                    )
                )
            assert is_gap(await news.get())
            assert (await own_news.get()).table == table and is_gap(await own_news.get())
