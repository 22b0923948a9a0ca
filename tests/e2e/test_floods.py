"""Crowds of commands, with Telegram's limits on."""

import asyncio

import pytest

from durak_bot.chat.sending import lanes, waiting_room
from durak_bot.store import presentations
from simulation.players import hand, has_button, is_asked
from tests.e2e.steps import DAD, MUM, at_table, shows
from tests.e2e.world import eventually

CROWD = 300


@pytest.mark.parametrize("command", ["/start", "/durak"])
async def test_a_turn_goes_before_a_crowd_of_strangers_who_wait_outside_the_lanes(world, command):
    _, mum, dad = await at_table(world, MUM, DAD)
    await world.restart(limit_overall_per_second=5)
    crowd = [world.tg.add_user("Stranger") for _ in range(CROWD)]
    for stranger in crowd:
        stranger.say(stranger.chat, command)

    async def all_are_handled():
        return not (world.tg.pending_updates or world.bot.dispatcher.is_busy)

    await eventually(all_are_handled, 100)
    await mum.tap(hand(mum), "6♥️")
    await shows(dad, "Beat it")

    assert sum(stranger.chat.last is None for stranger in crowd) > 0
    assert world.bot.election.sender.lanes.unsent() < 2 * lanes.CROWD_FROM


async def test_lobbies_are_let_in_no_faster_than_they_are_read(world, monkeypatch):
    async def find_late(*arguments):
        await store_answers.wait()
        return await find(*arguments)

    async def all_wait():
        return len(sender.waiting_room) == 30 and not world.bot.dispatcher.is_busy

    store_answers, find = asyncio.Event(), presentations.find
    await world.quiet()
    sender, crowd_from = world.bot.election.sender, lanes.CROWD_FROM
    monkeypatch.setattr(lanes, "CROWD_FROM", 0)
    for stranger in [world.tg.add_user("Stranger") for _ in range(30)]:
        stranger.say(stranger.chat, "/durak")
    await eventually(all_wait)

    monkeypatch.setattr(presentations, "find", find_late)
    monkeypatch.setattr(lanes, "CROWD_FROM", crowd_from)
    await asyncio.sleep(5 * waiting_room.LOOK_SECONDS)
    still_waiting = len(sender.waiting_room)
    store_answers.set()
    await world.quiet()

    assert still_waiting >= 30 - waiting_room.LET_IN_AT_ONCE


async def test_a_tap_is_handled_before_a_crowds_commands_and_they_are_all_answered(world):
    _, mum, dad = await at_table(world, MUM, DAD)
    await world.stop()
    crowd = [world.tg.add_user("Stranger") for _ in range(CROWD)]
    for stranger in crowd:
        stranger.say(stranger.chat, "/start")
    tap = mum.tap(hand(mum), "6♥️")
    await world.fetch_and_die()

    await world.start()
    await world.quiet()

    answered_before = sum(stranger.chat.last.sent_at < tap.answered_at for stranger in crowd)
    assert answered_before < CROWD / 10 and is_asked(dad)


async def test_a_players_question_goes_before_a_groups_waiting_replies(world):
    group, mum, _ = await at_table(world, MUM, DAD)
    await world.restart(limit_chat_per_second=1, limit_group_per_minute=20)
    for number in range(30):
        (onlooker := world.tg.add_user(f"Onlooker {number}")).join(group)
        onlooker.say(group, "/stats")
    mum.say(group, "/stop")

    await group.until(lambda: has_button(group.last, "Stop the game"))

    assert sum("no finished games" in message.text for message in group.bot_messages) < 10
