"""A page is held to the same rules as a button, away from a game too."""

import pytest

from durak_bot.service.admin import bans
from simulation.live_players import opening

STARTS = ({"type": "solo"}, {"type": "friend"}, {"type": "seek", "game": "either"})


async def test_a_lobby_is_not_shown_or_joined_from_outside_its_group(world, tg, sit):
    group, people = await world.family(2)
    lobby = await world.seat(group, people)
    outsider = tg.add_user("Outsider", started=True)

    page = await sit(outsider, opening(outsider, lobby))

    assert page.state is None and "Mum" not in str(page.frames)
    assert len((await world.table()).seats) == 2


@pytest.mark.parametrize("how", ["banned", "not allowed"])
async def test_somebody_who_is_kept_out_starts_nothing(world, tg, live, sit, how):
    mum = tg.add_user("Mum", started=True)
    if how == "not allowed":
        await world.restart(allowed_chats=frozenset([mum.id + 1]), **live)
        await world.quiet()
    page = await sit(mum, mum.launch(live["live_url"]))
    if how == "banned":
        await world.bot.service.perform(bans.ban(mum.id))

    for request in STARTS:
        try:
            assert (await page.ask(request))["type"] == "refused"
        except ConnectionError:
            assert page.farewell

    assert await world.row() is None


async def test_the_same_requests_are_carried_out_for_anybody_else(world, tg, live, sit):
    mum = tg.add_user("Mum", started=True)
    page = await sit(mum, mum.launch(live["live_url"]))
    assert [(await page.ask(request))["type"] for request in STARTS] == ["done"] * 3
