"""Games of 8 and 24 hours a move."""

import pytest

from durak_bot.table.phases import Status
from simulation.players import hand, has_button, is_asked, is_last_hand, with_button
from tests.e2e.steps import arrange, board, kick, mentions, played, put, results
from tests.e2e.tabletop import command, finished, labels, plain

HOUR, DAY = 3600, 24 * 3600
AT_ONCE = {"throw_in": "anyone"}


def rung(person):
    return [m for m in person.chat.history if m.from_bot and not m.silent]


async def let_pass(world, clock, seconds):
    world.tg.advance(seconds)
    await clock.run(seconds)


async def test_a_game_of_a_day_a_move_is_played_out_and_leaves_no_stale_hand(world, clock):
    group, people = await world.game(3, "24h")
    assert (await world.table()).rules.throw_in == "anyone"
    await arrange(world, "6H 8H 10H 7C", "7H 9H JH 6D", "AH AD 8C 9C", rules=AT_ONCE)
    started = clock()

    while not is_last_hand(hand(people[0])):
        await let_pass(world, clock, 11 * HOUR)
        if "Time ran out" in hand(people[0]).text:
            pytest.fail("a move within the time was not waited for")
        await world.step(people)

    assert clock() - started > 3 * DAY and (await world.table()).status == Status.FINISHED
    assert len(results(group)) == 1 and mentions(group) == []
    for person in people:
        assert [m for m in person.chat.bot_messages if has_button(m, "Menu")] == []


async def test_one_private_reminder_comes_at_half_time_and_the_move_is_made_at_its_end(
    world, clock
):
    group, (mum, _) = await world.game(2, "24h")
    await arrange(world, "6S KD 8H", "7H 9H JH", rules=AT_ONCE)
    await clock.run(HOUR)
    before, posted = len(rung(mum)), len(group.history)
    assert hand(mum).times[0][1] == "wt"

    await clock.run(10 * HOUR)
    assert len(rung(mum)) == before
    await clock.run(2 * HOUR, 5 * HOUR, 5 * HOUR)
    assert len(rung(mum)) == before + 1 and "Half of your time is gone" in hand(mum).text
    assert len(group.history) == posted and await played(world) == []

    await clock.run(2 * HOUR)
    assert await played(world) == ["0 attack 8H"]


async def test_a_host_cannot_kick_somebody_who_is_asleep(world, clock):
    group, (mum, dad) = await world.game(2, "8h")
    await arrange(world, "6H 8H", "7H 9H", after=["0 attack 6H"], rules=AT_ONCE)
    await clock.run(7 * HOUR)

    assert "missed two turns" in await kick(world, group, mum, dad)


async def test_a_rematch_at_another_pace_throws_in_by_turn_again(world):
    group, (mum, _), result = await finished(world, 2, fool=1, words="24h")
    await world.tap(mum, result, "Rematch")

    for label in ("Rules", "24 hours a move"):
        await world.tap(mum, with_button(group, label), label)

    assert (await world.table(2)).rules.throw_in == "in_turn"


async def test_all_are_asked_for_throw_ins_at_once_unless_they_passed_in_advance(world):
    _, (mum, dad, ira, oleg) = await world.game(4, "8h")
    hands = "6H 6C KD", "7H 9H JH QH", "6D AD", "7D AS"
    await arrange(world, *hands, after=["0 attack 6H"], rules=AT_ONCE)
    assert not has_button(hand(dad), "Pass in advance")

    for label in ("Pass in advance", "Undo my pass"):
        await put(world, ira, label)
    await put(world, mum, "Pass in advance")
    assert "You pass on the rest of this bout" in hand(mum).text
    assert "pass" not in (hand(dad).text + hand(ira).text).lower()
    await put(world, dad, "✓ 7♥️")

    assert [is_asked(person) for person in (mum, ira, oleg)] == [False, True, True]
    await put(world, ira, "Pass")
    await put(world, oleg, "Pass")
    table = await world.table()
    assert table.game.bout == 2 and not any(player.passes_ahead for player in table.players)


async def test_messages_too_old_to_delete_are_emptied(world):
    group, (mum, _) = await world.game(2, "24h")
    old = [hand(mum), board(group)]
    settings = await world.say(mum, mum.chat, "/settings")
    world.tg.advance(3 * DAY)

    await world.tap(mum, settings, "Close")
    await world.say(mum, mum.chat, "/hand")
    await command(world, mum, group, "/table")

    assert [(m.text, m.buttons) for m in old] == [("This message is out of date.", [])] * 2
    assert settings.buttons == [] and has_button(hand(mum), "Menu") and board(group)


async def test_a_slow_lobby_waits_three_moves_and_its_host_half_a_move(world, clock):
    group, (mum, dad) = await world.family(2)
    lobby = await world.seat(group, [mum, dad], "24h")
    assert "24 h a move" in lobby.text

    await clock.run(11 * HOUR)
    assert "The host (Mum)" in (await world.tap(dad, lobby, "Deal")).text
    await clock.run(2 * DAY)
    assert with_button(group, "Deal")
    await clock.run(DAY)
    assert (await world.table()).status == Status.CLOSED


async def test_a_slow_game_leaves_its_players_free_and_games_lists_my_turns_first(world):
    group, (mum, dad) = await world.game(2, "8h")
    await arrange(world, "6H 8H", "7H 9H", after=["0 attack 6H"], rules=AT_ONCE)
    await world.tap(mum, await world.seat(group, [mum, dad], "fast"), "Deal")
    await arrange(world, "6D 8D", "7D 9D", table_id=2)
    await world.say(mum, mum.chat, "/durak")

    listed = await world.say(mum, mum.chat, "/games")

    assert plain(listed).splitlines()[2:5] == [
        "1. Family: Dad · 6♠️ · your move",
        "2. 🐢 8 h №1 · Family: Dad · 6♠️ · waiting for others",
        "3. 🤖 Bot · not dealt yet",
    ]
    await world.tap(mum, listed, "2")
    assert "8♥️" in labels(hand(mum))


async def test_games_in_a_group_names_no_table_and_leads_to_the_private_list(world):
    group, (mum, _) = await world.game(2)

    assert "Dad" not in await command(world, mum, group, "/games")
    await world.tap(mum, group.last, "My tables")

    assert "1. Family: Dad" in mum.chat.last.text
