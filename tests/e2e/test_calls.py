"""/callme."""

from durak_bot.store import jobs
from simulation.players import with_button
from tests.e2e.steps import hold
from tests.e2e.tabletop import command, finished, roster, tap_data
from tests.e2e.world import eventually

MINUTE, DAY = 60, 24 * 3600


def calls(person):
    return [m for m in person.chat.history if m.from_bot and "has opened" in m.versions[0].text]


async def called(world):
    """Wait until everybody who is to be called has been."""

    async def no_job_is_left():
        async with world.bot.service.database.read() as connection:
            return not await jobs.next_due(connection, 1)

    await eventually(no_job_is_left)
    await world.quiet()


async def open_and_close(world, clock, group, host, then_wait=11 * MINUTE):
    lobby = await world.seat(group, [host])
    await called(world)
    await world.tap(host, lobby, "Leave")
    await clock.run(then_wait)


async def test_one_call_comes_for_the_next_table_and_seats_with_one_tap(world, clock):
    group, (mum, dad, ira) = await world.family(3)
    assert "once" in await command(world, dad, group, "/callme")

    lobby = await world.seat(group, [mum], "transfer")
    await called(world)
    (call,) = calls(dad)
    assert "Family: Mum has opened a table.\nTransfer" in call.text and not call.silent
    await world.tap(dad, call, "Join")
    assert roster(lobby) == ["Mum", "Dad"] and call.text.startswith("You're in")

    await world.tap(dad, lobby, "Leave")
    await open_and_close(world, clock, group, mum)
    await open_and_close(world, clock, group, mum)
    assert len(calls(dad)) == 1 and calls(mum) == calls(ira) == []


async def test_every_time_lasts_until_it_is_turned_off(world, clock):
    group, (mum, dad) = await world.family(2)
    await command(world, mum, group, "/callme off")
    await world.tap(dad, group.last, "Every time")
    for _ in range(2):
        await open_and_close(world, clock, group, mum)

    await world.tap(dad, calls(dad)[-1], "Stop calling me")
    await open_and_close(world, clock, group, mum)

    assert len(calls(dad)) == 2


async def test_the_button_on_a_result_calls_to_a_tournament_but_not_to_a_rematch(world, clock):
    group, (mum, dad), result = await finished(world, 2, fool=1)
    newcomer = world.tg.add_user("Ira", started=False)
    newcomer.join(group)
    newcomer.open_link((await world.tap(newcomer, result, "Call me")).url)
    await world.tap(mum, result, "Rematch")
    await called(world)
    assert calls(newcomer) == []

    await command(world, dad, group, "/tournament")
    await called(world)
    await world.tap(newcomer, calls(newcomer)[0], "Join")

    assert "2. Ira" in with_button(group, "Start").text


async def test_in_private_it_lists_the_groups_and_nobody_can_forge_their_way_into_one(world, clock):
    group, (mum, dad) = await world.family(2)
    await command(world, dad, group, "/callme always")
    listed = await world.say(dad, dad.chat, "/callme")
    await world.tap(dad, listed, "Family")
    assert "No group calls you" in listed.text

    lobby = await world.seat(group, [mum])
    outsider = world.tg.add_user("Zoe", started=True)
    welcome = await world.say(outsider, outsider.chat, "/start")
    for data in ("answer:1", f"callfrom:{-group.id}:next"):
        assert "out of date" in (await tap_data(world, outsider, welcome, data)).text
    await called(world)
    assert roster(lobby) == ["Mum"] and calls(dad) == []
    assert "by itself" in await command(world, dad, group, "/callme sometimes")


async def test_a_call_that_a_stop_has_held_up_for_long_is_dropped(world, clock):
    group, (mum, dad) = await world.family(2)
    await command(world, dad, group, "/callme")
    held = hold(world.tg, dad.chat)
    mum.say(group, "/durak")
    await world.tg.until(lambda: held.hits)
    await world.stop()
    world.tg.faults.clear()
    clock.jump(11 * MINUTE)

    await world.start()
    await called(world)

    assert calls(dad) == []


async def test_a_private_bot_lets_in_whoever_a_listed_group_is_to_call_or_has_entered(idle_world):
    world, tg = idle_world, idle_world.tg
    mum, dad, ira = (tg.add_user(name) for name in ("Mum", "Dad", "Ira"))
    group = tg.add_group("Family", [mum, dad, ira])
    await world.start(allowed_chats=frozenset([group.id]))
    group.add_bot(mum)
    await world.quiet()
    dad.open_link((await world.tap(dad, group.last, "Call me")).url)
    ira.open_link((await world.tap(ira, group.last, "Call me")).url)
    await command(world, ira, group, "/callme off")

    mum.open_link((await world.tap(mum, with_button(group, "Tournament"), "Tournament")).url)
    await called(world)

    assert "Now I can write" in mum.chat.last.text
    await world.tap(dad, calls(dad)[0], "Join")
    assert dad.chat.last.text == "You're in!"
    assert "private" in (await world.say(ira, ira.chat, "/durak")).text
