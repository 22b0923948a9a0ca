"""A turn is never missed."""

import asyncio

import pytest

from simulation.players import hand, is_asked, play_by_ear
from tests.e2e.steps import DAD, IRA, MUM, at_table, played, put
from tests.e2e.tabletop import plain


async def mums_turn_as_an_edit(world):
    _, mum, dad = await at_table(world, MUM, DAD)
    await put(world, mum, "6♥️")
    await put(world, dad, "Take")
    return mum, hand(mum)


def deadline(person):
    [(unix, _)] = hand(person).times
    return unix


async def test_a_turn_that_came_as_an_edit_rings_and_its_clock_starts_only_then(world, clock):
    world.tuning.ring_after = 2
    mum, edited = await mums_turn_as_an_edit(world)
    clock.jump(2)

    await mum.chat.until(lambda: edited.deleted)

    assert len(edited.versions) > 1 and is_asked(mum) and not hand(mum).silent
    assert 59 <= deadline(mum) - clock() <= 60
    await clock.run(59)
    assert is_asked(mum)
    await clock.run(2)
    assert (await played(world))[-1] == "0 attack 8H"


async def test_a_tap_shows_that_the_player_knows_and_starts_the_clock_without_a_ring(world, clock):
    world.tuning.ring_after = 3600
    mum, edited = await mums_turn_as_an_edit(world)

    await world.tap(mum, edited, "Menu")
    await world.tap(mum, mum.chat.last, "Close")

    assert hand(mum) is edited and world.bot.election.sender.lanes.unsent() == 0
    await clock.run(61)
    assert (await played(world))[-1] == "0 attack 8H"


async def test_a_ring_that_was_owed_comes_after_a_restart(world):
    mum, edited = await mums_turn_as_an_edit(world)

    await world.restart()

    await mum.chat.until(lambda: edited.deleted)
    assert is_asked(mum) and not hand(mum).silent


@pytest.mark.long
async def test_players_who_react_only_to_new_messages_finish_ten_games(world):
    world.tuning.ring_after = 0.1
    games = [await world.game(2 + (number < 3), "24") for number in range(10)]

    await asyncio.gather(*(play_by_ear(p, world.rng) for _, people in games for p in people))

    for table_id in range(1, 11):
        assert all(e.update_id or e.move == "pass" for e in await world.move_log(table_id))


async def test_a_player_sees_who_played_what_in_every_bout_since_their_last_move(world):
    _, mum, dad, ira, oleg = await at_table(world, "6H KC QC", "7H 8D 9D", "10D JD 6C", "9C AS AC")
    moves = [(mum, "6♥️"), (dad, "7♥️"), (ira, "6♣️"), (dad, "Take"), (ira, "10♦️"), (oleg, "A♠️")]
    for person, label in moves:
        await put(world, person, label)
    await put(world, oleg, "9♣️")

    assert plain(hand(mum)).split("\n\n")[1:3] == [
        "Earlier: Dad took 6♥️←7♥️ (You), 6♣️ (Ira)\nLast bout: Oleg defended 10♦️←A♠️ (Ira)",
        "Oleg: 9♣️ ← ?",
    ]
    assert "Earlier" not in hand(oleg).text


async def test_a_hand_says_for_as_long_as_it_lasts_that_the_computer_has_a_seat(world, clock):
    group, mum, dad, ira = await at_table(world, MUM, DAD, IRA)
    dad.leave(group)

    await put(world, mum, "6♥️")
    await clock.settle()

    assert "Dad left. The computer plays those cards." in hand(ira).text
    assert "Dad 🤖 led 9♥️" in plain(hand(ira))
