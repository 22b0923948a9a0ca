"""Menus, questions and answers that must stay true."""

from durak_bot.store.schema import metadata
from simulation.players import hand, has_button, with_button
from tests.e2e.steps import DAD, IRA, MUM, at_table, board
from tests.e2e.tabletop import command, finished, labels, roster, tap_hand


def with_text(chat, text):
    return [message for message in chat.bot_messages if text in message.text]


async def test_a_chat_has_one_menu_at_most(world):
    group, mum, dad = await at_table(world, MUM, DAD)
    shown = board(group)

    for person in (mum, dad, mum):
        await world.tap(person, shown, "Menu")

    assert with_text(group, "Give up") == [group.last]


async def test_give_up_in_somebody_elses_menu_asks_the_one_who_taps_it(world):
    group, mum, dad = await at_table(world, MUM, DAD)
    await world.tap(mum, board(group), "Menu")

    await world.tap(dad, group.last, "Give up")

    assert "Dad, give up" in group.last.text and len((await world.table()).people) == 2


async def test_questions_end_with_their_game(world):
    group, mum, dad = await at_table(world, "6H", "7D", after=["0 attack 6H"])
    taking = hand(dad)
    asked = [await world.say(*step) for step in ((mum, group, "/kick"), (dad, dad.chat, "/stop"))]

    await world.tap(dad, taking, "Take")

    assert [question.deleted for question in asked] == [True, True]


async def test_keep_playing_by_any_player_ends_the_vote_and_its_questions(world):
    group, mum, dad, ira = await at_table(world, MUM, DAD, IRA)
    own = await world.say(mum, mum.chat, "/stop")
    await world.tap(mum, own, "Stop the game")

    await world.tap(dad, await world.say(dad, group, "/stop"), "Keep playing")

    assert own.deleted and not with_button(group, "Stop the game")
    assert "asks to stop" not in hand(ira).text


async def test_a_stopped_game_leaves_a_way_on_in_the_group_and_in_private(world):
    group, mum, dad = await at_table(world, MUM, DAD)
    question = await world.say(mum, group, "/stop")
    for person in (mum, dad):
        await world.tap(person, question, "Stop the game")

    assert labels(group.last) == ["New table"] and "/durak" in dad.chat.last.text


async def test_answers_in_mid_game_are_true_and_can_be_followed(world):
    group, mum, dad = await at_table(world, MUM, DAD)

    assert "already dealt. /hand" in await command(world, mum, group, "/deal")
    assert labels(await world.say(mum, group, "/kick")) == ["Close"]
    assert "send /top there" in await command(world, dad, dad.chat, "/top")


async def test_stats_in_reply_to_somebody_are_theirs(world):
    group, (mum, dad), _ = await finished(world, 2, fool=1)

    page = await command(world, mum, group, "/stats", reply_thread=dad.say(group, "Again!"))

    assert page.startswith("📊 Dad") and "the durak in 1 of 1" in page


async def test_whoever_is_kicked_from_a_lobby_stays_out_of_it_and_of_no_other(world):
    group, (mum, dad, ira) = await world.family(3)
    lobby = await world.seat(group, [mum, dad, ira])
    await world.tap(mum, await world.say(mum, group, "/kick"), "Ira")

    assert "removed you" in (await world.tap(ira, lobby, "Join")).text
    assert "removed you" in await command(world, ira, group, "/join")
    await world.tap(mum, lobby, "Deal")
    assert roster(await world.say(ira, group, "/durak")) == ["Ira"]


async def test_a_guest_who_looks_at_the_rules_hides_nothing_from_the_others(world):
    group, (mum, dad) = await world.family(2)
    lobby = await world.seat(group, [mum, dad])

    await world.tap(dad, lobby, "Rules")

    assert all(has_button(lobby, label) for label in ("Join", "Leave", "Deal"))


async def test_the_command_menu_follows_the_language_that_was_chosen(world):
    group, (mum,) = await world.family(1)
    for chat in (mum.chat, group):
        await world.tap(mum, await world.say(mum, chat, "/settings"), "Русский")

        assert "Правила игры" in str(world.tg.profile.menu(mum, chat))


async def test_nothing_that_an_erased_person_taps_or_reads_stores_them_again(world):
    group, (mum, dad, ira), _ = await finished(world, 3, fool=1)
    last_hand, settings = hand(dad), await world.say(dad, dad.chat, "/settings")
    await world.seat(group, [mum, dad, ira])
    await world.tap(mum, await world.say(mum, group, "/kick"), "Dad")
    await world.tap(dad, await world.say(dad, dad.chat, "/forgetme"), "Erase everything")

    await world.tap(dad, settings, "Close")
    for key in (*last_hand.buttons, *last_hand.versions[0].buttons):
        await world.tap(dad, last_hand, key)
    for text in ("/privacy", "thanks", "/stats"):
        await world.say(dad, dad.chat, text)
    await world.restart()

    async with world.bot.service.database.read() as connection:
        rows = [(await connection.execute(t.select())).all() for t in metadata.sorted_tables]
    assert [
        (t.name, r)
        for t, r in zip(metadata.sorted_tables, rows, strict=True)
        if "Dad" in repr(r) or str(dad.id) in repr(r)
    ] == []


async def test_a_refused_card_says_what_would_do(world):
    _, mum, dad = await at_table(world, "JD 6C", "9D QD 7C", after=["0 attack JD"])

    assert "You need a higher ♦️ or any ♠️." in (await tap_hand(world, dad, "9♦️")).text
    assert "These do: J." in (await tap_hand(world, mum, "6♣️")).text
