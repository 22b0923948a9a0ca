"""Groups that are upgraded, split into topics, or turn against the bot."""

import pytest

from durak_bot.table.phases import Status
from simulation.players import cards, hand, has_button, is_asked, is_last_hand, with_button
from tests.e2e.steps import DAD, MUM, arrange, at_table, board, mentions, put, results, tally

LAST_CARDS = "6H", "7D 8D"


async def finish(world, mum, dad):
    await put(world, mum, "6♥️")
    await put(world, dad, "Take")


@pytest.mark.parametrize("order", ["old_first", "new_first", "silent"])
async def test_a_game_follows_its_group_into_a_supergroup(world, order):
    old, mum, dad = await at_table(world, *LAST_CARDS)

    new = old.upgrade(order)
    await world.quiet()
    assert bool(board(new)) == (order != "silent")
    await finish(world, mum, dad)

    assert (len(results(old)), len(results(new))) == (0, 1)
    assert await tally(world, new, dad) == (1, 1, 0)
    await world.tap(dad, hand(dad), "Rematch")
    assert has_button(new.last, "Join")


async def test_an_upgrade_keeps_the_lobby_the_rules_and_the_tallies(world):
    old, mum, dad = await at_table(world, *LAST_CARDS)
    await finish(world, mum, dad)
    await world.seat(old, [mum], "transfer")

    new = old.upgrade()
    await world.quiet()
    await world.tap(dad, new.last, "Join")
    await world.tap(mum, new.last, "Deal")

    assert (await world.table(2)).game.rules.transfer
    assert await tally(world, new, dad) == (1, 1, 0)


async def test_a_reply_to_a_group_that_was_just_upgraded_reaches_the_supergroup(world):
    old, (mum,) = await world.family(1)

    mum.say(old, "/top")
    new = old.upgrade("silent")
    await world.quiet()

    assert "wall of fools" in new.last.text


async def test_a_game_stays_in_its_topic(world, clock):
    group, (mum, dad, ira) = await world.family(3, forum=True)
    games, other = group.create_topic("Games"), group.create_topic("Other")
    lobby = await world.seat(group, [mum, dad], topic=games)
    assert "No table is waiting" in (await world.say(ira, group, "/join", topic=other)).text
    await world.tap(mum, lobby, "Deal")
    await arrange(world, *LAST_CARDS)

    await clock.run(31)
    await finish(world, mum, dad)

    topics = [message.topic for message in group.history if message.from_bot]
    assert topics == [None, games, other, games, games, games]
    assert len(mentions(group)) == len(results(group)) == 1


async def test_a_reply_thread_is_not_a_topic(world):
    group, (mum, dad) = await world.family(2, supergroup=True)

    lobby = await world.say(mum, group, "/durak", reply_thread=dad.say(group, "Cards?"))
    await world.say(dad, group, "/join")

    assert "Dad" in lobby.text
    assert not any("message_thread_id" in call.params for call in world.tg.calls)


async def game_in_a_topic(world):
    group, people = await world.family(2, forum=True)
    topic = group.create_topic("Games")
    await world.tap(people[0], await world.seat(group, people, topic=topic), "Deal")
    await arrange(world, *LAST_CARDS)
    return group, topic, *people


@pytest.mark.parametrize("moves_before", [0, 1])
async def test_a_game_whose_topic_is_deleted_moves_to_the_general_topic(world, moves_before):
    group, topic, mum, dad = await game_in_a_topic(world)

    for number, (person, label) in enumerate([(mum, "6♥️"), (dad, "Take")]):
        if number == moves_before:
            group.delete_topic(topic)
        await put(world, person, label)

    assert [result.topic for result in results(group)] == [None]


async def test_a_game_whose_topic_is_closed_ends_in_private(world):
    group, topic, mum, dad = await game_in_a_topic(world)

    group.close_topic(topic)
    await finish(world, mum, dad)

    assert "Dad is the durak" in hand(mum).text
    assert results(group) == []
    assert world.bot.election.sender.lanes.unsent() == 0


async def test_a_seat_in_a_lobby_whose_topic_is_deleted_can_be_given_up(world):
    group, (mum, dad) = await world.family(2, forum=True)
    topic = group.create_topic("Games")
    await world.seat(group, [mum, dad], topic=topic)

    group.delete_topic(topic)
    await world.say(mum, group, "/leave")

    assert (await world.table()).status == Status.CLOSED
    assert has_button(await world.say(dad, group, "/durak"), "Deal")


async def test_an_anonymous_admin_gets_no_seat_but_buttons_that_work(world):
    group, (mum, dad) = await world.family(2, supergroup=True)

    offer = await world.say(mum, group, "/durak", anonymous=True)
    await world.tap(mum, offer, "New table")
    await world.say(mum, group, "/join", anonymous=True)
    group.channel_post("/join")
    group.channel_post("/join", linked=True)
    await world.say(dad, group, "/join")

    assert [seat.person.id for seat in (await world.table()).seats] == [mum.id, dad.id]


async def test_an_anonymous_admin_may_deal_and_a_channel_may_not(world):
    group, (admin, *playing) = await world.family(3, supergroup=True)
    await world.seat(group, playing)

    group.channel_post("/deal")
    await world.quiet()
    assert (await world.table()).status == Status.LOBBY
    await world.say(admin, group, "/deal", anonymous=True)

    assert (await world.table()).status == Status.PLAYING


SHUT_OUT = {
    "kicked": (lambda group: group.remove_bot(), lambda group: group.add_bot()),
    "removed": (lambda group: group.remove_bot(ban=False), lambda group: group.add_bot()),
    "muted": (lambda group: group.mute_bot(), lambda group: group.unmute_bot()),
}


@pytest.mark.parametrize("how", SHUT_OUT)
async def test_a_game_goes_on_in_private_and_its_board_returns_with_the_bot(world, how):
    shut_out, let_in = SHUT_OUT[how]
    group, mum, dad = await at_table(world, *LAST_CARDS)

    shut_out(group)
    await put(world, mum, "6♥️")
    assert is_asked(dad)
    assert world.bot.election.sender.lanes.unsent() == 0
    let_in(group)
    await world.quiet()

    assert ["led 6♥️" in m.text for m in group.messages if has_button(m, "Menu")] == [True]
    await put(world, dad, "Take")
    assert len(results(group)) == 1


async def test_a_game_ends_in_private_when_its_group_is_deleted(world):
    group, mum, dad = await at_table(world, *LAST_CARDS)

    group.delete()
    await finish(world, mum, dad)

    assert is_last_hand(hand(mum)) and is_last_hand(hand(dad))
    assert world.bot.election.sender.lanes.unsent() == 0


async def test_a_lobby_closes_when_the_bot_is_removed(world):
    group, people = await world.family(2)
    await world.seat(group, people)

    group.remove_bot()
    await world.quiet()

    assert (await world.table()).status == Status.CLOSED


async def test_the_board_is_text_where_photos_are_forbidden(world):
    group, mum, _ = await at_table(world, MUM, DAD)

    group.forbid_photos()
    await put(world, mum, "6♥️")
    assert "6♥️ ← ?" in board(group).text and not board(group).photo
    group.allow_photos()
    await world.quiet()

    assert [bool(m.photo) for m in group.messages if has_button(m, "Menu")] == [True]


async def test_a_player_who_blocks_the_bot_and_lets_it_back_in_can_play_the_next_game(world):
    group, (mum, dad) = await world.family(2)
    lobby = await world.seat(group, [mum, dad])

    dad.block()
    await world.quiet()
    assert "Not in yet: Dad" in (await world.tap(mum, lobby, "Deal")).text
    dad.unblock()
    await world.quiet()
    await world.tap(mum, lobby, "Deal")

    assert len(cards(dad)) == 6


async def test_a_deleted_lobby_or_board_comes_back_with_the_next_change(world):
    group, (mum, dad) = await world.family(2)
    mum.delete(await world.seat(group, [mum]))

    await world.say(dad, group, "/join")
    await world.tap(mum, with_button(group, "Deal"), "Deal")
    mum.delete(board(group))
    await world.step([mum, dad])

    assert " led " in board(group).text


async def test_edited_messages_and_commands_for_other_bots_are_ignored(world):
    group, (mum,) = await world.family(1)
    greeting = group.last

    mum.edit(mum.say(group, "durak?"), "/durak")
    await world.say(mum, group, "/durak@some_other_bot")

    assert group.last is greeting
