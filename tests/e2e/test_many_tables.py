"""One person in several things at once."""

from simulation.players import cards, hand, has_button, with_button
from tests.e2e.steps import board, put
from tests.e2e.tabletop import command, finished, labels, lose, plain, position
from tests.e2e.test_calls import called, calls, open_and_close
from tests.e2e.test_tournaments import begun, bulletin, finish_round, sign_up, tables


async def test_a_slow_and_a_quick_game_of_the_same_people_are_told_apart_everywhere(world):
    group, (mum, dad) = await world.game(2, "24h")
    slow_hand, slow_board = hand(mum), board(group)
    await world.tap(mum, await world.seat(group, [mum, dad]), "Deal")
    mark = "🐢 24 h №1"
    assert mark in slow_hand.text and mark in slow_board.text
    assert "🐢" not in hand(mum).text + board(group).text
    assert (await world.say(mum, mum.chat, "/games")).text.count(mark) == 1

    for chat in (group, mum.chat):
        choice = await world.say(mum, chat, "/leave")
        assert [mark in label for label in labels(choice)].count(True) == 1
        await world.tap(mum, choice, mark)
        assert mark in chat.last.text
    await world.tap(mum, mum.chat.last, "Yes, give up")

    assert [(await world.table(n)).is_open for n in (1, 2)] == [False, True]


async def test_join_means_the_lobby_that_one_is_not_at_yet_and_the_quick_one_first(world):
    group, (mum, dad) = await world.family(2)
    slow = await world.seat(group, [mum], "24h")
    quick = await world.seat(group, [mum])

    await command(world, dad, group, "/join")
    assert "Dad" in quick.text and "Dad" not in slow.text
    await command(world, dad, group, "/join")
    assert "Dad" in slow.text


async def test_a_latecomer_is_told_what_she_waits_for_wherever_she_looks(world):
    group, people = await begun(world, 5, entering=4)
    late, my_cards = people[4], bulletin(group).button("My cards").url
    assert "from the next round" in await command(world, late, group, "/join")

    late.open_link(my_cards)
    await world.quiet()

    assert "when the next round is dealt" in late.chat.last.text
    assert "when the next round is dealt" in await command(world, late, late.chat, "/hand")
    assert "when a round is dealt" in await command(world, late, group, "/hand")
    assert "would cost you its next round" in await command(world, late, group, "/durak")

    await world.tap(late, await world.say(late, late.chat, "/leave"), "Leave")
    assert "Nina" not in bulletin(group).text


async def test_before_the_start_an_entrant_may_sit_down_and_is_warned(world):
    group, (mum, dad, ira) = await sign_up(world, 3, entering=2)
    lobby = await world.seat(group, [ira])

    assert "misses that round" in (await world.tap(dad, lobby, "Join")).text
    assert "misses that round" in (await world.tap(ira, bulletin(group), "Join")).text
    await command(world, mum, group, "/durak")
    assert any("misses that round" in message.text for message in group.bot_messages)


async def test_a_last_hand_follows_leaving_returning_and_the_end(world):
    group, people = await begun(world, 4)
    mum, dad = people[:2]
    await world.tap(dad, bulletin(group), "Leave")
    await finish_round(world, people)
    await called(world)
    assert "You have left the tournament" in hand(dad).text

    await put(world, dad, "Return to the tournament")
    await called(world)
    assert "cards come here" in hand(dad).text and has_button(hand(dad), "Leave the tournament")

    await world.tap(mum, bulletin(group), "End it")
    assert "admin" in (await world.tap(dad, group.last, "Keep it")).text
    await world.tap(mum, group.last, "Yes, end it")
    await called(world)
    assert "has ended" in hand(dad).text and not has_button(hand(dad), "the tournament")
    assert await tables(world, people) == {}


async def test_an_invitation_to_a_rematch_is_found_and_declined_and_the_asker_is_rung(world):
    _, (mum, dad), result = await finished(world, 2, fool=1)
    await world.tap(mum, result, "Rematch")
    assert has_button(hand(dad), "Not now")

    assert labels(await world.say(dad, dad.chat, "/hand")) == ["Rematch", "Not now"]
    await world.tap(dad, await world.say(dad, dad.chat, "/games"), "1")
    await world.tap(dad, dad.chat.last, "Not now")
    await called(world)

    assert "No rematch this time for: Dad" in mum.chat.last.text and not mum.chat.last.silent
    assert not (await world.table(2)).is_open
    assert not any(has_button(message, "Not now") for message in dad.chat.messages)


async def test_my_cards_on_an_old_board_leads_to_what_waits_now(world):
    group, (mum, dad) = await world.game(2)
    old = board(group).button("My cards").url
    await lose(world, [mum, dad], dad)
    await world.tap(mum, await world.seat(group, [mum, dad]), "Deal")

    dad.open_link(old)
    await world.quiet()

    assert "1. Family: Mum" in dad.chat.last.text


async def test_a_chat_has_one_panel_of_settings_and_it_goes_when_it_is_no_longer_true(world):
    group, (mum, _) = await world.family(2)

    def panels(chat):
        return [message for message in chat.bot_messages if has_button(message, "English")]

    for chat in (group, mum.chat) * 3:
        await command(world, mum, chat, "/settings")
    assert panels(group) == [group.last] and panels(mum.chat) == [mum.chat.last]

    await world.seat(group, [mum], "transfer")
    assert panels(group) == []


async def test_a_question_belongs_to_whoever_asked(world):
    group, (admin, dad, ira, oleg) = await world.family(4)
    await world.tap(dad, await world.seat(group, [dad, ira]), "Deal")
    question = await world.say(admin, group, "/stop")

    for message, label in ((question, "Keep playing"), (board(group), "Menu")):
        assert "somebody else" in (await world.tap(oleg, message, label)).text
    question = await world.say(dad, group, "/leave")
    assert "somebody else" in (await world.tap(ira, question, "Keep playing")).text
    assert not question.deleted

    await world.tap(dad, question, "Keep playing")
    assert question.deleted


async def test_an_old_call_does_not_turn_every_time_into_once(world, clock):
    group, (mum, dad) = await world.family(2)
    await command(world, dad, group, "/callme")
    await open_and_close(world, clock, group, mum)
    await command(world, dad, group, "/callme always")

    assert "whenever" in (await world.tap(dad, calls(dad)[0], "Call me next time too")).text


async def test_from_start_one_tap_gives_a_newcomer_cards(world):
    mum = world.tg.add_user("Mum")

    await world.tap(mum, await world.say(mum, mum.chat, "/start"), "Play the computer")

    assert len(cards(mum)) == 6 and "Bot (normal)" in plain(hand(mum))
    await world.play_out([mum])
    await put(world, mum, "Change level or rules")
    assert with_button(mum.chat, "normal↻") is mum.chat.last


async def test_a_result_is_one_line_and_the_rest_is_behind_a_tap(world):
    _, (mum, _, _), _ = await finished(world, 3, fool=1)

    assert "🃏 Dad is the durak! You are safe. Rating 1500? (±0)" in plain(hand(mum))
    assert "1 of 1" not in hand(mum).text
    await put(world, mum, "Details")
    assert "Dad: 1 of 1 · 1458? (−42)" in plain(mum.chat.last) and "? marks" in mum.chat.last.text


async def test_a_choice_of_table_belongs_to_whoever_asked(world):
    group, (mum, dad) = await world.game(2, "24h")
    await world.seat(group, [mum, dad])
    choice = await world.say(mum, group, "/leave")

    for label in ("Close", "1. "):
        assert "somebody else" in (await world.tap(dad, choice, label)).text
    await world.tap(mum, choice, "Close")

    assert choice.deleted


async def test_locking_the_settings_holds_the_language_too(world):
    group, (mum,) = await world.family(1)
    (ira := world.tg.add_user("Ira", language="uk")).join(group)
    await world.tap(mum, await world.say(mum, group, "/settings"), "Who changes these: anyone")

    assert has_button(await world.say(ira, group, "/settings"), "● English")


async def test_a_running_hand_says_that_its_tournament_has_ended(world):
    group, (mum, dad, *_) = await begun(world, 4)
    await world.tap(mum, bulletin(group), "End it")
    await world.tap(mum, group.last, "Yes, end it")
    await called(world)

    assert "earns no points" in hand(dad).text
    assert "tournament" not in await command(world, dad, dad.chat, "/leave")


async def test_a_stop_says_who_will_be_placed_behind_somebody_who_is_out(world):
    group, (mum, dad, ira) = await world.game(3)
    await world.arrange(position("", "9H 6D", "QH 7C", attacker=1))

    question = await world.say(dad, group, "/stop")
    assert (
        "Safe: Mum\nPlaced behind whoever is out, which may cost rating: Dad, Ira" in question.text
    )
    for person in (dad, ira):
        await world.tap(person, question, "Stop the game")

    assert "You were out first" in hand(mum).text


async def test_a_private_lobby_marks_what_cannot_be_done_yet(world):
    mum = world.tg.add_user("Mum", started=True)
    lobby = await world.say(mum, mum.chat, "/durak teams")
    assert [label for label in labels(lobby) if "🚫" in label] == ["🚫 Deal"]
    assert "Teams need" in (await world.tap(mum, lobby, "Deal")).text

    for _ in range(2):
        await world.tap(mum, lobby, "Add computer")

    assert labels(lobby, "primary") == ["Deal"]
