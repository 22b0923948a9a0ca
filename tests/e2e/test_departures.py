"""Leaving, kicking and stopping in mid-game."""

import json

import pytest

from durak_bot.rules import Record
from durak_bot.table.phases import Status
from durak_bot.table.seats import Standing
from simulation.players import hand, has_button, is_asked, with_button
from tests.e2e.steps import (
    DAD,
    IRA,
    MUM,
    at_table,
    board,
    give_up,
    kick,
    played,
    put,
    results,
    send_away,
    tally,
)
from tests.e2e.tabletop import ask_for_record, deal_again, full_record

DEPARTURES = {
    "command": lambda dad, group: dad.tap(group.last, "Yes, give up"),
    "command in private": lambda dad, group: dad.tap(dad.chat.last, "Yes, give up"),
    "leaves the group": lambda dad, group: dad.leave(group),
    "is thrown out of the group": lambda dad, group: group.remove_member(dad),
    "blocks the bot": lambda dad, group: dad.block(),
    "blocks the bot unannounced": lambda dad, group: dad.block(silent=True),
    "deletes his account": lambda dad, group: dad.deactivate(),
}


@pytest.mark.parametrize("how", DEPARTURES)
async def test_the_computer_plays_the_cards_of_a_player_who_is_gone(world, clock, how):
    group, mum, dad, ira = await at_table(world, MUM, DAD, IRA)

    if how.startswith("command"):
        await world.say(dad, group if how == "command" else dad.chat, "/leave")
    DEPARTURES[how](dad, group)
    await put(world, mum, "6♥️")
    await clock.settle()

    assert (await played(world))[:2] == ["0 attack 6H", "1 beat 6H 7H"]
    assert is_asked(ira)
    assert await tally(world, group, dad) == (1, 1, 1)


async def test_giving_up_a_game_of_two_ends_it_with_a_replay_and_a_rematch(world):
    group, (mum, dad) = await world.game(2)
    while (await world.table()).game.bout < 4:
        await world.step([mum, dad])

    await give_up(world, dad, group)

    assert "Dad gave up, and is the durak" in results(group)[0].text
    assert await tally(world, group, mum) == (1, 0, 0)
    assert "Games: 1" in await full_record(world, mum, group)
    await ask_for_record(world, dad)
    assert not Record.from_json(json.loads(dad.chat.last.document[1])).replay().is_over
    await world.tap(mum, results(group)[0], "Rematch")
    assert "Waiting for Dad" in with_button(dad.chat, "Rematch").text


async def test_dealing_and_giving_up_earns_the_friend_nothing(world):
    group, (mum, dad) = await world.family(2)
    for _ in range(3):
        await deal_again(world, group, [mum, dad])
        await give_up(world, dad, group)

    assert "Mum: too short a game, not counted" in results(group)[-1].text
    assert [await tally(world, group, person) for person in (mum, dad)] == [(0, 0, 0), (3, 3, 3)]
    top = await world.say(mum, group, "/top")
    await world.tap(mum, top, "Rating")
    assert "Dad: 13" in top.text and "Mum" not in top.text
    await put(world, mum, "Replay")
    assert "Bout 1 of 1" in mum.chat.last.text


async def test_the_question_before_a_stop_tells_what_a_forfeit_makes_of_it(world):
    group, mum, dad, ira = await at_table(world, MUM, DAD, IRA, bout=9)
    question = await world.say(mum, group, "/stop")
    assert "Nothing will be counted" in question.text

    await give_up(world, dad, dad.chat)
    assert question.text.splitlines()[2:5] == [
        "The durak: Dad",
        "Safe: Mum, Ira",
        "Ratings may change for: Mum, Dad, Ira",
    ]
    for person in (mum, ira):
        await world.tap(person, question, "Stop the game")

    assert group.last is results(group)[0] and group.last.text.count("(+21)") == 2
    assert [await tally(world, group, p) for p in (mum, dad)] == [(1, 0, 0), (1, 1, 1)]


async def test_a_player_who_has_left_cannot_move_with_his_old_buttons(world):
    group, mum, *_ = await at_table(world, MUM, DAD, IRA, after=["0 attack 6H"])
    message, button = hand(mum), hand(mum).button("8♥️")
    await give_up(world, mum, group)

    assert "no longer in this game" in (await world.tap(mum, message, button)).text
    assert message.buttons == []


async def test_only_a_player_who_is_away_can_be_kicked_and_only_by_the_host(world, clock):
    group, mum, dad, ira = await at_table(world, MUM, DAD, IRA, after=["0 attack 6H"])
    await clock.run(59)

    assert "only a player who is away" in await kick(world, group, mum, dad)
    dialog = group.last
    await send_away(world, 1)
    assert "counts as being the durak for Dad" in dialog.text
    assert "Only the host" in (await world.tap(ira, dialog, "Dad")).text

    await world.tap(mum, dialog, "Dad")
    assert "You were away, and were removed" in dad.chat.last.text
    assert await tally(world, group, dad) == (1, 1, 0)


async def test_when_the_host_leaves_the_next_seat_may_kick(world):
    group, mum, dad, ira = await at_table(world, MUM, DAD, IRA, attacker=1)
    await give_up(world, mum, group)
    await send_away(world, 2)

    assert await kick(world, group, dad, ira) == "Ira was removed from the table."
    assert (await world.table()).seats[2].standing == Standing.KICKED


async def test_stopping_takes_two_players_even_if_one_is_an_admin(world):
    group, mum, dad, _ = await at_table(world, MUM, DAD, IRA)
    shown = board(group)
    dialog = await world.say(mum, group, "/stop")

    for _ in range(2):
        await world.tap(mum, dialog, "Stop the game")
    assert (await world.table()).status == Status.PLAYING
    await world.tap(dad, dialog, "Stop the game")

    assert "not counted" in shown.text
    assert has_button(shown, "New table")
    assert await tally(world, group, mum) == (0, 0, 0)


async def test_of_those_who_are_not_playing_only_an_admin_can_stop_a_game(world):
    group, (admin, onlooker, *playing) = await world.family(4)
    await world.tap(playing[0], await world.seat(group, playing), "Deal")
    assert "Only the players" in (await world.say(onlooker, group, "/stop")).text
    dialog = await world.say(admin, group, "/stop")

    assert "Only the players" in (await world.tap(onlooker, dialog, "Stop the game")).text
    await world.tap(admin, dialog, "Stop the game")

    assert (await world.table()).status == Status.CLOSED


async def test_an_admin_cannot_stop_a_game_alone_by_leaving_it_first(world):
    group, mum, _, _ = await at_table(world, MUM, DAD, IRA, after=["0 attack 6H"])
    await give_up(world, mum, group)

    answer = await world.say(mum, group, "/stop")

    assert "Only the players" in answer.text
    assert (await world.table()).status == Status.PLAYING
