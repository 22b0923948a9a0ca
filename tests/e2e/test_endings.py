"""Nobody escapes a loss, and no screen says what the statistics will contradict."""

import pytest

from durak_bot.sandbox import Fault
from durak_bot.table.ending import end
from simulation.players import hand, has_button, is_asked, with_button
from tests.e2e.steps import DAD, MUM, at_table, board, give_up, put, results, tally
from tests.e2e.tabletop import command, details, labels, plain, position, tap_hand


async def test_giving_up_asks_first_and_is_told_and_counted_as_a_loss(world, clock):
    group, mum, dad = await at_table(world, "6H 7D", "AS", bout=9)
    question = await world.say(dad, group, "/leave")
    assert question.text.partition("\n")[2] == (
        "Dad, give up this game? It counts as being the durak, and costs rating. "
        "The game ends at once."
    )
    assert await tally(world, group, dad) == (0, 0, 0)
    assert "somebody else" in (await world.tap(mum, question, "Yes, give up")).text

    await world.tap(dad, question, "Yes, give up")

    assert question.deleted
    assert results(group)[0].text.splitlines() == [
        "🏳 Dad gave up, and is the durak!",
        "",
        "Times the durak · rating",
        "Mum: 0 of 1 · 1542?\u00a0(+42)",
        "Dad: 1 of 1 · 1458?\u00a0(−42)",
    ]
    assert "Dad: 100% · 1 of 1 (chance 0.5) · gave up once" in await command(
        world, mum, group, "/top"
    )


async def test_giving_up_to_the_computer_tells_none_of_its_moves_as_ones_own(world):
    mum = world.tg.add_user("Mum")
    await world.tap(mum, await world.say(mum, mum.chat, "/durak"), "Deal")
    await world.arrange(position("AS", "6H 7D"))

    await give_up(world, mum, mum.chat)

    assert hand(mum).text.splitlines()[0] == "🏳 You gave up, and are the durak!"
    assert "Bot" not in hand(mum).text and "Mum: 1 of 1" in await details(world, mum)


async def test_once_somebody_is_out_an_abandoned_game_is_lost_by_those_who_left_it(world, clock):
    hands = "", "7H 8D 9D 10D JD", "6C 7C 8C 9C 10C"
    group, mum, dad, ira = await at_table(world, *hands, attacker=1)
    await clock.run(61, 61, 61, 61)
    assert "Paused for Dad, Ira" in board(group).text and "counts as giving up" in hand(dad).text

    await clock.run(59)
    assert not results(group)
    await clock.run(2)

    assert "Dad was away, and is the durak" in results(group)[0].text
    assert [await tally(world, group, p) for p in (mum, dad, ira)] == [(1, 0, 0), *[(1, 1, 0)] * 2]


async def test_in_teams_a_partner_is_named_and_nobody_is_safe_until_the_partner_is_out(world):
    hands = "6H", "7H 8D", "QC KC", "9C 10D"
    _, mum, dad, *_ = await at_table(world, *hands, rules={"teams": True})
    assert "Your partner: Ira" in hand(mum).text

    await put(world, mum, "6♥️")
    await put(world, dad, "7♥️")

    assert "not safe until your team is. Still holding cards: Ira." in hand(mum).text


async def test_a_game_that_ends_while_the_bot_is_muted_is_shown_once_it_may_write(world, clock):
    group, mum, dad = await at_table(world, "6H", "7D")
    shown = board(group)
    group.mute_bot()
    await put(world, mum, "6♥️")
    await put(world, dad, "Take")
    await clock.run(3600)

    group.unmute_bot()
    await world.quiet()

    assert "Game over" in shown.text and "Dad is the durak" in results(group)[0].text
    assert len(results(group)) == 1 and len(mum.chat.bot_messages) == 2


async def test_a_board_that_is_buried_comes_back_down_at_the_next_move_but_not_at_each(world):
    group, mum, dad = await at_table(world, MUM, DAD)
    buried = board(group)
    await command(world, dad, group, "/rules")

    await put(world, mum, "6♥️")
    assert buried.deleted and has_button(group.last, "My cards") and group.last.silent

    await command(world, dad, group, "/privacy")
    await put(world, dad, "7♥️")
    assert "What is stored" in group.last.text


async def test_a_newcomer_gets_a_tip_at_each_new_kind_of_decision_in_their_first_game(world):
    _, mum, dad = await at_table(world, "6H 8D", "7C 9C 10C")
    assert "💡 Start with a low card" in hand(mum).text
    await put(world, mum, "6♥️")
    assert "💡 Tap a higher card" in hand(dad).text
    await put(world, dad, "Take")
    assert is_asked(mum) and "💡" not in hand(mum).text

    await world.play_out([mum, dad])
    for person in (mum, dad):
        await tap_hand(world, person, "Rematch")
    assert all("💡" not in plain(hand(person)) for person in (mum, dad))


async def test_how_to_play_is_within_reach_of_the_greeting_the_lobby_and_the_hand(world):
    group, (mum, dad) = await world.family(2)
    greeting, own_greeting = group.last, mum.chat.last
    lobby = await world.seat(group, [mum, dad])
    for message in (greeting, own_greeting, lobby):
        await world.tap(mum, message, "How to play")
        assert "How to play · 1 of 5" in mum.chat.last.text
        await world.tap(mum, mum.chat.last, "Close")
    await world.tap(mum, with_button(group, "Deal"), "Deal")
    await tap_hand(world, mum, "Menu")
    await world.tap(mum, mum.chat.last, "How to play")

    page = mum.chat.last
    while has_button(page, "Next"):
        await world.tap(mum, page, "Next")

    assert len({version.file.data for version in page.versions}) == 4 and len(page.versions) == 5
    assert "The signs on your hand" in page.text and labels(page) == ["« Back", "New game", "Close"]


@pytest.mark.parametrize("is_restarted", [False, True])
@pytest.mark.parametrize("why", ["asked for", "buried"])
async def test_a_board_that_was_never_confirmed_is_not_the_last_one(world, why, is_restarted):
    group, mum, dad = await at_table(world, MUM, DAD)
    await command(world, dad, group, "/rules")

    def newest_photo():
        return [message for message in group.bot_messages if message.photo][-1]

    known = newest_photo()
    unanswered = world.tg.faults.add(Fault.hang(effect=True), method="sendPhoto", chat=group)
    if why == "buried":
        mum.tap(hand(mum), "6♥️")
    else:
        mum.say(group, "/table")
    await group.until(lambda: newest_photo() is not known)

    await world.edit(lambda table: end(table, "stopped"))
    if is_restarted:
        await world.restart()
    unanswered.remove()

    await group.until(lambda: not has_button(newest_photo(), "My cards"))
