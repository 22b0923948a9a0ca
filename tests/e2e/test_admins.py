"""A group's admins are in charge."""

from simulation.players import hand, has_button
from tests.e2e.steps import DAD, IRA, MUM, at_table
from tests.e2e.tabletop import command, lose, roster, tap_hand


async def test_language_takes_the_same_rights_as_a_rule(world):
    group, (admin, host, bystander) = await world.family(3)
    lobby = await world.seat(group, [host])
    settings = await world.say(bystander, group, "/settings")

    assert "Only the host" in (await world.tap(bystander, settings, "Русский")).text
    assert has_button(lobby, "Deal")
    await world.tap(admin, settings, "Русский")
    assert has_button(lobby, "Раздать")


async def test_admins_can_keep_opening_tables_and_rematches_to_themselves(world):
    group, (admin, dad) = await world.family(2)
    settings = await world.say(dad, group, "/settings")
    assert "Only a group admin" in (await world.tap(dad, settings, "Who opens tables")).text
    await world.tap(admin, settings, "Who opens tables: anyone")

    assert "only admins open" in await command(world, dad, group, "/durak")
    await world.tap(admin, await world.seat(group, [admin, dad]), "Deal")
    await lose(world, [admin, dad], dad)
    assert "only admins open" in (await tap_hand(world, dad, "Rematch")).text
    await tap_hand(world, admin, "Rematch")
    assert roster(group.last) == ["Mum", "Dad"]


async def test_with_the_defaults_kept_to_admins_a_host_cannot_change_them(world):
    group, (admin, dad) = await world.family(2)
    settings = await world.say(admin, group, "/settings")
    await world.tap(admin, settings, "Who changes these: anyone")
    for label in ("No transfer", "Русский"):
        assert "only admins change" in (await world.tap(dad, settings, label)).text

    assert "only admins change" in await command(world, dad, group, "/durak 24")
    lobby = await world.seat(group, [dad])
    await world.tap(dad, lobby, "Rules")
    assert "only admins change" in (await world.tap(dad, lobby, "No transfer")).text
    await world.tap(dad, lobby, "Leave")

    assert "Classic rules" in await command(world, dad, group, "/durak")


async def test_an_admin_bot_learns_of_a_ban_that_leaves_no_service_message(world):
    group, mum, dad, _ = await at_table(world, MUM, DAD, IRA)
    group.promote_bot()

    group.remove_member(dad, mum, ban=True, silent=True)
    await world.quiet()

    assert "Dad left" in hand(mum).text
