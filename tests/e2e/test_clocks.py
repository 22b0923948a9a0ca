"""Nobody can hold up a table."""

import pytest

from durak_bot.table.phases import Status
from durak_bot.table.seats import Standing
from simulation.players import cards, hand, has_button, is_asked, moves
from tests.e2e.steps import (
    DAD,
    IRA,
    MUM,
    arrange,
    at_table,
    board,
    mentions,
    played,
    put,
    results,
    tally,
)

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
