"""OWNER_IDS and ALLOWED_CHATS."""

import pytest

from simulation.players import hand, has_button
from tests.e2e.steps import DAD, IRA, MUM, at_table, give_up, put, tally
from tests.e2e.tabletop import command, finished, lose, plain

OWNERS = {"usage", "ban", "unban", "maintenance"}


@pytest.fixture
async def owner(idle_world):
    owner = idle_world.tg.add_user("Owner")
    await idle_world.start(owner_ids=frozenset([owner.id]))
    await idle_world.say(owner, owner.chat, "/start")
    return owner


@pytest.fixture
def world(idle_world, owner):
    return idle_world


@pytest.fixture
def order(world, owner):
    async def say(text):
        return plain(await world.say(owner, owner.chat, text))

    return say


async def test_only_the_owner_sees_the_commands_and_only_in_private(world, owner, order):
    group, (mum,) = await world.family(1)
    owner.join(group)
    menu, last = world.tg.profile.menu, group.last

    assert OWNERS.issubset(menu(owner, owner.chat)) and "/maintenance" in await order("/help")
    assert OWNERS.isdisjoint({*menu(mum, mum.chat), *menu(owner, group)})
    assert await world.say(owner, group, f"/ban {mum.id}") is last
    assert "I only know" in await command(world, owner, group, f"/ban {mum.id}")
    for name in OWNERS:
        assert "I only know" in (await world.say(mum, mum.chat, f"/{name} 5")).text


async def test_an_owner_who_is_named_later_gets_the_menu_at_the_next_start(world):
    _, (mum,) = await world.family(1)
    await world.restart(owner_ids=frozenset([mum.id]))
    await world.tg.until(lambda: OWNERS.issubset(world.tg.profile.menu(mum, mum.chat)))


async def test_privacy_tells_the_ids_that_the_settings_take(world):
    group, (mum,) = await world.family(1)
    page = await command(world, mum, group, "/privacy")
    assert f"Your id: {mum.id}" in page and f"This group's id: {group.id}" in page


async def test_usage_counts_people_groups_and_games_by_day(world, order):
    group, (mum, _, _), _ = await finished(world, 3, fool=1)
    await world.tap(mum, await world.say(mum, mum.chat, "/durak"), "Deal")

    lines = (await order("/usage")).splitlines()

    days = [line.split()[1:4] for line in lines if line[2:3] == "-"]
    assert len(days) == 14 and [sum(map(int, column)) for column in zip(*days, strict=True)] == [
        3,
        1,
        2,
    ]
    assert f"{group.id} Family: 1" in lines and f"{mum.id} Mum: 2" in lines


async def test_a_banned_person_leaves_the_table_uncounted_and_can_only_erase(world, order):
    group, mum, dad, _ = await at_table(world, MUM, DAD, IRA)

    assert "is banned" in await order(f"/ban {dad.id}")

    assert "You were removed" in dad.chat.last.text and await tally(world, group, dad) == (0, 0, 0)
    assert await put(world, mum, "6♥️") == ""
    for chat in (group, dad.chat):
        assert "blocked you" in await command(world, dad, chat, "/durak")
    await world.tap(dad, await world.say(dad, dad.chat, "/forgetme"), "Erase")
    assert dad.chat.last.text.startswith("Done.") and str(dad.id) in await order("/ban")
    assert "may play again" in await order(f"/unban {dad.id}")
    assert has_button(await world.say(dad, dad.chat, "/durak"), "Deal")


async def test_a_banned_group_stays_so_as_a_supergroup_and_gets_no_rematch(world, order):
    group, (mum, dad), _ = await finished(world, 2, fool=1)
    await world.seat(group, [dad])

    await order(f"/ban {group.id}")

    assert not (await world.table(2)).is_open
    assert "blocked this group" in await put(world, mum, "Rematch")
    supergroup = group.upgrade("old_first")
    await world.quiet()
    assert "blocked this group" in await command(world, mum, supergroup, "/durak")
    await order(f"/unban {group.id}")
    assert await world.seat(supergroup, [mum])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("/ban @mum", "Give one id"),
        (f"/ban {'9' * 30}", "Give one id"),
        ("/ban {group}", "has a minus"),
        ("/unban 5", "not banned"),
        ("/ban {own}", "cannot be banned"),
        ("/maintenance soon", "by itself"),
    ],
)
async def test_a_slip_is_explained(world, owner, order, text, answer):
    group, _ = await world.family(1)
    assert answer in await order(text.format(own=owner.id, group=-group.id))


async def test_maintenance_lets_games_end_and_tells_the_owner_of_the_last(world, owner, order):
    group, people = await world.game(2)
    other_group, (ira,) = await world.family(1)
    lobby = await world.seat(other_group, [ira])

    assert "Maintenance is on" in await order("/maintenance")
    await other_group.until(lambda: "closed" in lobby.text)
    await world.restart(owner_ids=frozenset([owner.id]))
    assert "No new games" in await command(world, ira, ira.chat, "/durak")
    assert "Maintenance is on" in owner.chat.last.text

    await lose(world, people, people[0])
    await owner.chat.until(lambda: "The last game has ended" in owner.chat.last.text)
    assert "No new games" in await put(world, people[0], "Rematch")
    assert "Maintenance is off" in await order("/maintenance")
    assert await world.seat(group, people)


async def test_a_private_bot_serves_its_groups_and_whoever_has_sat_there(world, owner):
    group, (mum, dad) = await world.family(2, started=False)
    await world.restart(owner_ids=frozenset([owner.id]), allowed_chats=frozenset([group.id]))

    assert f"your id: {dad.id}" in (await world.say(dad, dad.chat, "/start")).text
    assert len(dad.chat.bot_messages) == 1
    supergroup = group.upgrade("old_first")
    await world.quiet()
    await world.seat(supergroup, [mum, dad])
    for person in (dad, owner):
        await world.say(person, person.chat, "/durak")
        assert has_button(hand(person), "Deal")

    elsewhere = world.tg.add_group("Elsewhere", [dad])
    elsewhere.add_bot(dad)
    await world.quiet()
    assert [message.text for message in elsewhere.bot_messages] == [
        f"Sorry, this bot is private. Its owner can allow this group by its id: {elsewhere.id}"
    ]


async def test_a_game_in_a_group_that_is_left_off_the_list_can_be_finished(world):
    group, mum, dad = await at_table(world, MUM, DAD)
    await world.restart(allowed_chats=frozenset([-1]))

    assert "this bot is private" in await command(world, mum, mum.chat, "/durak")
    await give_up(world, dad, group)
    assert "this bot is private" in await command(world, dad, group, "/durak")


async def test_a_former_owners_menu_goes_when_it_is_used(world, owner, order):
    await world.restart()
    assert "I only know" in await order("/usage")
    assert OWNERS.isdisjoint(world.tg.profile.menu(owner, owner.chat))
