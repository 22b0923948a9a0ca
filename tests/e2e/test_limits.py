"""The stated limits, and pruning."""

import pytest
from sqlalchemy import func, select

from durak_bot.chat.sending.replies import WAITING_PER_CHAT
from durak_bot.service import pruning
from durak_bot.service.seating.opening import TABLES_PER_GROUP
from durak_bot.store import schema
from durak_bot.table.overlap import TABLES_PER_PERSON
from simulation.players import hand, has_button
from tests.e2e.steps import DAD, MUM, at_table, hold, played, put, results
from tests.e2e.tabletop import tap_data
from tests.e2e.world import eventually

BURST = 6


@pytest.fixture
async def strict_world(idle_world):
    """Each person has a few taps and commands, and gets no more however long the test takes."""
    tuning = idle_world.tuning
    tuning.taps_per_second = tuning.commands_per_second = 1e-6
    tuning.tap_burst = tuning.command_burst = BURST
    await idle_world.start()
    return idle_world


async def test_a_group_at_its_limit_of_tables_is_refused_until_one_closes(world):
    people = [world.tg.add_user(f"Player {n}") for n in range(TABLES_PER_GROUP + 1)]
    group = world.tg.add_group("Club", people, forum=True)
    group.add_bot()
    for person in people:
        person.say(group, "/durak", topic=group.create_topic(person.name))
    await world.quiet()
    (refusal,) = [message for message in group.bot_messages if "the limit" in message.text]
    assert f"{TABLES_PER_GROUP} tables open" in refusal.text

    await world.say(people[0], group, "/leave")
    await world.say(people[-1], group, "/durak")

    assert (await world.table(TABLES_PER_GROUP + 1)).seat_of(people[-1].id)


async def test_a_person_at_his_limit_of_tables_can_neither_open_nor_join_one(world):
    group, (mum, dad) = await world.family(2)
    clubs = [world.tg.add_group("Club", [mum]) for _ in range(TABLES_PER_PERSON)]
    for club in clubs:
        club.add_bot()
    await world.quiet()
    for club in clubs:
        await world.tap(mum, club.last, "New table")

    assert "which is the limit" in (await world.say(mum, group, "/durak")).text
    waiting = await world.say(dad, group, "/durak")
    assert "which is the limit" in (await world.tap(mum, waiting, "Join")).text


async def test_a_flood_of_taps_is_answered_and_costs_no_message(strict_world):
    world = strict_world
    _, mum, dad = await at_table(world, MUM, DAD)
    calls = len(world.tg.calls)

    taps = [dad.tap(hand(dad), "7♥️") for _ in range(50)]
    await world.quiet()

    assert sum("Not so fast" in tap.answer.text for tap in taps) == 50 - BURST
    assert [call for call in world.tg.calls[calls:] if call.chat_id] == []
    assert await put(world, mum, "6♥️") == ""


async def test_taps_that_make_moves_are_not_counted(strict_world):
    group, *people = await at_table(strict_world, MUM, DAD, stock="6D 7D 8D 9D 6C 7C 8C 7S")

    while not results(group):
        assert (await strict_world.step(people)).text == ""

    assert len(await played(strict_world)) > 2 * BURST


async def test_a_flood_of_commands_gets_one_refusal_and_shuts_nobody_else_out(strict_world):
    world = strict_world
    group, (mum, dad) = await world.family(2)

    for number in range(50):
        mum.say(group, f"/durak nonsense{number}")
    await world.quiet()

    replies = [message.text for message in group.bot_messages[1:]]
    assert sum("Not so fast" in text for text in replies) == 1
    assert len(replies) <= BURST + 1
    assert has_button(await world.say(dad, group, "/durak"), "Deal")


async def test_replies_that_wait_for_a_chat_are_merged_and_capped(world):
    group, people = await world.family(4)
    rule = hold(world.tg, group)

    for person in people:
        person.say(group, "/top")
        for number in range(world.tuning.command_burst // 2):
            person.say(group, f"/durak {person.name}{number}")
    await world.tg.until(lambda: not world.tg.pending_updates)

    async def all_are_handled():
        return not world.bot.dispatcher.is_busy

    await eventually(all_are_handled)
    rule.lift()
    await group.until(lambda: len(group.bot_messages) > 1)
    await world.quiet()

    replies = [message.text for message in group.bot_messages[1:]]
    assert len(replies) == len(set(replies)) == WAITING_PER_CHAT


async def count_rows(world, *conditions, of):
    async with world.bot.service.database.read() as connection:
        return await connection.scalar(select(func.count()).select_from(of).where(*conditions))


async def test_pruning_drops_finished_screens_and_old_update_ids_and_nothing_else(world, clock):
    _, _, dad = await at_table(world, "6H", "7D", after=["0 attack 6H"])
    await put(world, dad, "Take")
    await clock.run(pruning.UPDATE_MEMORY_SECONDS + 1)
    old_updates = len(world.tg.updates)
    await world.game(2)
    await clock.settle()
    screens = schema.screens
    assert await count_rows(world, screens.c.table_id == 1, of=screens) == 4

    await pruning.prune(world.bot.service, batch=3)

    assert await count_rows(world, screens.c.table_id == 1, of=screens) == 0
    assert await count_rows(world, screens.c.table_id == 2, of=screens) == 3
    assert await count_rows(world, of=schema.inbox) == len(world.tg.updates) - old_updates
    assert await count_rows(world, schema.inbox.c.payload.is_not(None), of=schema.inbox) == 0
    assert await count_rows(world, of=schema.outbox) == 0
    await tap_data(world, dad, hand(dad), "record:1")
    assert dad.chat.last.document
