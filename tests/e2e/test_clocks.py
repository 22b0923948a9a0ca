"""Nobody can hold up a table, and nobody loses time to the bot."""

import pytest

from durak_bot.sandbox import Fault
from durak_bot.table.phases import Status
from durak_bot.table.seats import Standing
from durak_bot.table.timeouts import PAUSES_PER_TURN
from simulation.players import cards, hand, has_button, is_asked, moves
from tests.e2e.steps import (
    DAD,
    EDITS,
    IRA,
    MUM,
    SENDS,
    arrange,
    at_table,
    board,
    hold,
    mentions,
    played,
    put,
    results,
    shows,
    tally,
)
from tests.e2e.world import eventually

MINUTE, DAY = 60, 24 * 3600


async def test_a_lead_missed_for_sixty_seconds_plays_the_cheapest_card(world, clock):
    _, _, dad = await at_table(world, "6S KD 8H", DAD)

    await clock.run(59)
    assert await played(world) == []
    await clock.run(2)

    assert await played(world) == ["0 attack 8H"]
    assert "Time ran out" in hand(dad).text


async def test_a_defence_has_sixty_seconds_afresh_for_each_card_and_then_takes(world, clock):
    _, mum, dad = await at_table(world, "6H 6D 6C 10H", "7H 9D JC KH", after=["0 attack 6H 6D"])

    await clock.run(50)
    await put(world, dad, "7♥️")
    await clock.run(50)
    await put(world, mum, "6♣️")
    await clock.run(59)
    assert is_asked(dad)
    await clock.run(2)

    assert await played(world) == ["1 beat 6H 7H", "0 attack 6C", "1 take"]


async def test_a_throw_in_has_twenty_seconds_once_the_defender_has_stopped_thinking(world, clock):
    group, mum, dad = await at_table(world, "6H 6D 10H", DAD, after=["0 attack 6H"])

    await clock.run(25)
    await put(world, dad, "7♥️")
    await clock.run(19)
    assert is_asked(mum)
    await clock.run(2)

    assert "Your lead" in hand(dad).text
    assert set(cards(mum)) == {"6♦️", "10♥️"}
    assert mentions(group) == []


@pytest.mark.parametrize(("pace", "seconds"), [("fast", 30), ("slow", 600)])
async def test_a_group_can_choose_its_pace(world, clock, pace, seconds):
    await world.game(2, pace)

    await clock.run(seconds - 1)
    assert await played(world) == []
    await clock.run(2)

    assert len(await played(world)) == 1


async def test_taps_that_make_no_move_win_no_time(world, clock):
    _, _, dad = await at_table(world, MUM, "7H 9D", after=["0 attack 6H"])

    await clock.run(50)
    assert "doesn't beat" in await put(world, dad, "9♦️")
    await world.say(dad, dad.chat, "/hand")
    await clock.run(11)

    assert await played(world) == ["1 take"]


async def test_at_half_time_a_player_is_mentioned_until_he_moves_and_twice_at_most(world, clock):
    group, mum, _ = await at_table(world, MUM, DAD)

    await clock.run(29)
    assert mentions(group) == []
    await clock.run(2)
    assert [(m.mentions, m.deleted, m.silent) for m in mentions(group)] == [
        ([mum.id], False, False)
    ]
    for _ in range(2):
        await put(world, mum, "6♥️")
        await arrange(world, MUM, DAD)
        await clock.run(31)

    assert [m.deleted for m in mentions(group)] == [True, True]


async def miss_two_defences(world, clock):
    """Dad sleeps through two attacks, and Mum is left to lead."""
    group, mum, dad = await at_table(world, MUM, DAD)
    for card in ("6♥️", "8♥️"):
        assert not has_button(hand(dad), "I'm back")
        await put(world, mum, card)
        await clock.run(61)
    return group, mum, dad


async def test_after_two_missed_turns_the_computer_plays_until_the_player_is_back(world, clock):
    _, mum, dad = await miss_two_defences(world, clock)
    assert [(b.text, b.style) for b in moves(hand(dad))] == [("I'm back", "primary")]

    await put(world, mum, "10♥️")
    await clock.settle()
    assert "1 beat 10H JH" in await played(world)
    await put(world, dad, "I'm back")
    await put(world, mum, "Take")

    assert "Your lead" in hand(dad).text


async def test_a_move_between_two_misses_keeps_the_seat(world, clock):
    _, mum, dad = await at_table(world, MUM, DAD, after=["0 attack 6H"])
    await clock.run(61)
    await put(world, mum, "8♥️")
    await put(world, dad, "9♥️")

    await clock.run(61)

    assert (await played(world))[-1] == "1 attack 6H"
    assert (await world.table()).seats[1].standing == Standing.SEATED


async def test_after_two_missed_throw_ins_the_bot_passes_until_the_next_tap(world, clock):
    _, mum, dad, ira = await at_table(world, MUM, DAD, "6D AS")

    async def ira_is_asked_to_throw_in():
        await arrange(world, MUM, DAD, "6D AS")
        await put(world, mum, "6♥️")
        await put(world, dad, "7♥️")
        return is_asked(ira)

    for _ in range(2):
        assert await ira_is_asked_to_throw_in()
        await clock.run(21)
    assert not await ira_is_asked_to_throw_in()
    await put(world, ira, "A♠️")

    assert await ira_is_asked_to_throw_in()


async def test_a_game_in_which_one_player_never_taps_ends_by_itself(world, clock):
    group, mum, dad = await at_table(world, MUM, DAD, stock="AD AC 7S")

    while not results(group):
        await (world.step([mum]) if is_asked(mum) else clock.run(61))
        await clock.settle()

    assert (await world.table()).seats[1].standing == Standing.AWAY
    assert (await tally(world, group, dad))[0] == 1


async def everyone_falls_asleep(world, clock):
    group, people = await world.game(3)
    while not (await world.table()).is_paused:
        await clock.run(61)
    return group, people


async def test_a_game_in_which_nobody_taps_pauses_and_closes_uncounted(world, clock):
    group, people = await everyone_falls_asleep(world, clock)
    paused, log = board(group), await played(world)

    await clock.run(29 * MINUTE)
    assert "Paused" in paused.text
    await clock.run(2 * MINUTE)

    assert await played(world) == log
    assert all("not counted" in m.text for m in (paused, *(p.chat.last for p in people)))
    assert [await tally(world, group, person) for person in people] == [(0, 0, 0)] * 3


async def test_a_paused_game_goes_on_when_one_player_is_back(world, clock):
    _, people = await everyone_falls_asleep(world, clock)
    await clock.run(29 * MINUTE)

    await put(world, people[2], "I'm back")
    await clock.settle()

    assert is_asked(people[2])
    before = len(await world.move_log())
    await clock.run(61)
    assert len(await world.move_log()) > before


async def test_a_lobby_closes_after_thirty_minutes_without_a_change(world, clock):
    group, (mum, dad) = await world.family(2)
    lobby = await world.seat(group, [mum])

    await clock.run(29 * MINUTE)
    await world.tap(dad, lobby, "Join")
    await clock.run(29 * MINUTE)
    assert has_button(lobby, "Deal")
    await clock.run(2 * MINUTE)

    assert "This table closed" in lobby.text


async def test_a_game_with_one_person_has_no_clock_and_closes_after_seven_idle_days(world, clock):
    mum = world.tg.add_user("Mum")
    await world.tap(mum, await world.say(mum, mum.chat, "/durak"), "Deal")
    await clock.settle()
    log = await played(world)

    await clock.run(7 * DAY - MINUTE)
    assert is_asked(mum)
    await clock.run(2 * MINUTE)

    assert await played(world) == log
    assert "not counted" in mum.chat.last.text


async def test_computers_finish_at_once_when_the_last_person_is_out(world, clock):
    group, (mum,) = await world.family(1)
    lobby = await world.seat(group, [mum])
    for label in ("Add computer", "Add computer", "Deal"):
        await world.tap(mum, lobby, label)
    await arrange(world, "6H", DAD, IRA)

    await put(world, mum, "6♥️")
    await clock.settle()

    assert (await world.table()).status == Status.FINISHED
    assert await tally(world, group, mum) == (1, 0, 0)


async def assert_mum_has_seconds_left(world, clock, seconds):
    await clock.run(seconds - 1)
    assert await played(world) == []
    await clock.run(2)
    assert await played(world) == ["0 attack 6H"]


async def test_clocks_stand_still_while_the_bot_is_down(world, clock):
    await at_table(world, MUM, DAD)
    await clock.run(40)

    await world.stop()
    clock.jump(DAY)
    await world.start()

    await assert_mum_has_seconds_left(world, clock, 20)


async def test_clocks_stand_still_while_the_host_is_asleep(world, clock):
    await at_table(world, MUM, DAD)
    await clock.run(40)

    world.tuning.longest_silence = 30.0
    await clock.run(3600)

    await assert_mum_has_seconds_left(world, clock, 20)


@pytest.mark.parametrize("fault", [Fault.hang(), Fault.bad_gateway()], ids=["hang", "502"])
async def test_clocks_stand_still_while_updates_cannot_be_fetched(world, clock, fault):
    await at_table(world, MUM, DAD)
    await clock.run(40)

    with world.tuned(poll_slack=0.05):
        rule = world.tg.faults.add(fault, method="getUpdates", times=None)
        clock.jump(600)
        clock.wake()
        await world.tg.until(lambda: rule.hits >= 2)
    rule.lift()

    await assert_mum_has_seconds_left(world, clock, 20)


async def test_a_tap_made_in_time_counts_though_it_is_fetched_after_the_deadline(world, clock):
    _, mum, _ = await at_table(world, MUM, DAD)
    await clock.run(40)

    clock.jump(30)
    tap = mum.tap(hand(mum), "Q♥️")
    clock.wake()
    await clock.settle()

    assert (await tap).text == ""
    assert await played(world) == ["0 attack QH"]


async def lead_at_unreachable_dad(world, mum):
    await mum.tap(hand(mum), "6♥️")
    await shows(mum, "Waiting for Dad")


async def test_a_clock_starts_only_when_the_hand_has_arrived(world, clock):
    group, mum, dad = await at_table(world, MUM, DAD)
    rule = hold(world.tg, dad.chat)
    await lead_at_unreachable_dad(world, mum)

    for _ in range(3):
        version = (await world.table()).version
        clock.jump(100)
        clock.wake()

        async def was_checked(version=version):
            return (await world.table()).version > version

        await eventually(was_checked)
    assert mentions(group) == []
    clock.jump(10)
    rule.lift()
    await shows(dad, "👉")

    await clock.run(59)
    assert is_asked(dad)
    await clock.run(2)
    assert await played(world) == ["0 attack 6H", "1 take"]


async def dad_has_a_choice(world):
    *_, dad = await at_table(world, "6H 6D 10H", "7S 9H", after=["0 attack 6H 6D"])
    return dad


async def test_a_clock_waits_for_the_second_screen_of_a_move_and_then_runs_on(world, clock):
    dad = await dad_has_a_choice(world)
    await clock.run(40)
    rule = world.tg.faults.add(Fault.restart(), method=SENDS + EDITS, chat=dad.chat, times=None)

    await put(world, dad, "7♠️")
    await clock.run(100, 100)
    rule.lift()
    await shows(dad, "How do you play")

    await clock.run(19)
    assert await played(world) == []
    await clock.run(2)
    assert await played(world) == ["1 take"]


async def test_choosing_again_and_again_cannot_hold_up_a_table(world, clock):
    dad = await dad_has_a_choice(world)
    await clock.settle()
    for _ in range(PAUSES_PER_TURN):
        await put(world, dad, "7♠️")
        await put(world, dad, "Cancel")
    await clock.settle()
    world.tg.faults.add(Fault.restart(), method=SENDS + EDITS, chat=dad.chat, times=None)

    await put(world, dad, "7♠️")
    await clock.run(61)

    assert await played(world) == ["1 take"]


@pytest.mark.parametrize(
    "fault",
    [Fault.error(400, "Bad Request: PEER_ID_INVALID"), Fault.restart(), Fault.flood(3600)],
    ids=["400", "500", "429"],
)
async def test_a_lasting_refusal_from_a_players_chat_starts_his_clock(world, clock, fault):
    world.tuning.short_outage = 0.0
    _, mum, dad = await at_table(world, MUM, DAD)
    world.tg.faults.add(fault, method=SENDS + EDITS, chat=dad.chat, times=None)
    await lead_at_unreachable_dad(world, mum)

    async def dad_has_timed_out():
        await world.say(mum, mum.chat, "/help")
        await clock.run(31)
        return "1 take" in await played(world)

    assert await eventually(dad_has_timed_out)
