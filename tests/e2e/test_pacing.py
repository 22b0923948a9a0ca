"""When the sender posts, edits, waits and merges.

Rates are scaled up, and only least gaps are asserted: a slow machine can only widen them.
"""

import itertools

from simulation.players import hand, is_asked
from tests.e2e.steps import (
    DAD,
    IRA,
    MUM,
    arrange,
    at_table,
    board,
    hold,
    put,
    results,
    shows,
)


def least_gap(versions):
    return min(b - a for a, b in itertools.pairwise(sorted(version.at for version in versions)))


async def test_a_turn_comes_as_a_new_message_with_a_sound_and_other_hands_are_edited(world):
    _, mum, dad, ira = await at_table(world, MUM, DAD, IRA)
    before = {person: hand(person) for person in (mum, dad, ira)}

    await put(world, mum, "6♥️")

    assert before[dad].deleted and is_asked(dad) and not hand(dad).silent
    assert all(hand(p) is before[p] and "6♥️ ← ?" in hand(p).text for p in (mum, ira))


async def test_a_turn_is_an_edit_for_fifteen_seconds_after_a_tap(world, clock):
    world.tuning.ring_after = 3600
    _, mum, dad = await at_table(world, MUM, DAD)
    await put(world, mum, "6♥️")
    message = hand(mum)

    await clock.run(14)
    await put(world, dad, "Take")
    assert is_asked(mum) and hand(mum) is message

    await put(world, mum, "8♥️")
    await clock.run(16)
    await put(world, dad, "Take")
    assert is_asked(mum) and message.deleted


async def test_a_card_thrown_in_at_a_thinking_defender_does_not_ring_again(world):
    _, mum, dad = await at_table(world, "6H 6D 10H", DAD, after=["0 attack 6H"])
    message = hand(dad)

    await put(world, mum, "6♦️")

    assert hand(dad) is message and "6♦️ ← ?" in message.text


async def test_a_lead_that_follows_a_missed_throw_in_rings(world, clock):
    _, mum, _ = await at_table(world, "6H 6D 10H", DAD, after=["0 attack 6H", "1 take"])
    message = hand(mum)

    await clock.run(21)

    assert "Your lead" in hand(mum).text and message.deleted


async def test_waiting_changes_merge_into_one_edit_that_tells_how_the_bout_ended(world):
    world.tuning.call_timeout = 3600
    _, mum, dad, ira = await at_table(world, MUM, DAD, IRA)
    message, rule = hand(mum), hold(world.tg, mum.chat)
    versions = len(message.versions)

    await mum.tap(message, "6♥️")
    await dad.tap(await shows(dad, "Beat it"), "7♥️")
    await dad.tap(await shows(dad, "Your lead"), "9♥️")
    await shows(ira, "Beat it")
    rule.lift()

    await shows(mum, "Dad led 9♥️")
    assert "Dad defended 6♥️←7♥️" in message.text
    assert len(message.versions) == versions + 1


async def test_an_idle_hand_is_edited_at_a_quarter_of_its_chats_rate(world):
    _, mum, dad, ira = await at_table(world, MUM, DAD, IRA)
    await world.restart(limit_chat_per_second=10)
    await world.quiet()
    message = hand(ira)
    versions = len(message.versions)

    await mum.tap(hand(mum), "6♥️")
    await shows(ira, "6♥️ ← ?")
    await dad.tap(await shows(dad, "Beat it"), "7♥️")
    await shows(ira, "Waiting for Dad to lead")

    assert least_gap(message.versions[versions:]) >= 4 / 10


async def test_an_idle_hand_waits_but_a_turn_and_a_tappers_own_hand_do_not(world):
    world.tuning.idle_hand_every = 10**6
    _, mum, dad, ira = await at_table(world, MUM, DAD, IRA)
    await world.restart(limit_chat_per_second=100)
    await world.quiet()
    await mum.tap(hand(mum), "6♥️")
    await shows(ira, "6♥️ ← ?")

    await dad.tap(await shows(dad, "Beat it"), "7♥️")
    lead = await shows(dad, "Your lead")
    assert "6♥️ ← ?" in hand(ira).text
    await dad.tap(lead, "9♥️")

    await shows(ira, "Beat it")
    await shows(dad, "Waiting for Ira")


async def test_the_boards_of_a_group_share_three_fifths_of_its_calls_evenly(world):
    group, people = await world.family(4)
    boards = []
    for table_id, pair in enumerate((people[:2], people[2:]), 1):
        await world.tap(pair[0], await world.seat(group, pair), "Deal")
        await arrange(world, MUM, DAD, table_id=table_id)
        boards.append(board(group))
    await world.restart(limit_group_per_minute=200)
    await world.quiet()
    shown = [len(message.versions) for message in boards]

    for attacker in people[::2]:
        await attacker.tap(hand(attacker), "6♥️")
    await group.until(lambda: all("led 6♥️" in message.text for message in boards))

    edits = [v for message, old in zip(boards, shown, strict=True) for v in message.versions[old:]]
    assert least_gap(edits) >= 60 / 120


async def test_a_reply_and_the_result_do_not_wait_behind_the_board(world):
    group, mum, dad = await at_table(world, "6H", "7D")
    await world.restart(limit_group_per_minute=3)
    await world.quiet()
    shown = board(group)
    await put(world, mum, "6♥️")

    await put(world, dad, "Take")
    reply = await world.say(mum, group, "/top")

    assert len(results(group)) == 1 and "wall of fools" in reply.text
    assert "Waiting for Dad" in shown.text
