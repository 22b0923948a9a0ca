"""Links and buttons outlive the database that made them."""

import pytest

from durak_bot.chat.tuning import Tuning
from durak_bot.sandbox.links import shared_link
from durak_bot.store.tools.backup import back_up, restore
from durak_bot.store.tools.copy import copy_to_postgres
from simulation.live_players import opening
from tests.e2e.steps import board


async def invitation(world, host):
    lobby = await world.say(host, host.chat, "/durak")
    return shared_link(lobby.button("Invite a friend").url).url


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


@pytest.fixture(params=["restored", "deleted", "postgres"])
def mishap(request):
    """The last is a backup that is put into PostgreSQL, and is given as that one's address."""
    return request.getfixturevalue("postgres_url") if request.param == "postgres" else request.param


async def test_they_lead_to_nothing_once_their_table_is_lost(
    idle_world, live, sit, tmp_path, mishap
):
    world, backup = idle_world, tmp_path / "backup.sqlite"
    world.tuning.ids_a_second = Tuning().ids_a_second
    await world.start(**live)
    group, (mum, dad, ira, oleg, nina) = await world.family(5)
    back_up(world.database_url, backup)

    async def open_tables(host, players):
        url = await invitation(world, host)
        await world.tap(players[0], await world.seat(group, players), "Deal")
        sign_up = await world.say(players[0], group, "/tournament")
        return url, opening(nina, board(group)), sign_up

    url, watch, sign_up = await open_tables(mum, [mum, dad])
    old_board, old_menu, old_join = (
        board(group),
        board(group).button("Menu"),
        sign_up.button("Join"),
    )
    await world.stop()
    if mishap == "restored":
        restore(world.database_url, backup)
    elif mishap == "deleted":
        (tmp_path / "durak.db").unlink()
    else:
        world.database_url = mishap
        await copy_to_postgres(str(backup), world.database_url)
    await world.start(**live)
    await world.say(oleg, oleg.chat, "/start")
    await open_tables(ira, [ira, oleg])

    nina.open_link(url)
    await world.quiet()
    assert "This table is closed" in nina.chat.last.text
    assert "This table is closed" in (await sit(nina, watch)).farewell["text"]
    assert "This table is closed" in (await world.tap(ira, old_board, old_menu)).text
    assert "is over" in (await world.tap(nina, sign_up, old_join)).text
    await world.stop()
