"""Situations that are known to break game bots."""

import asyncio

import pytest

from durak_bot.language.words import words_for
from durak_bot.rules import format_cards, full_deck
from durak_bot.sandbox import Fault
from durak_bot.table.phases import Status
from simulation.players import cards, hand, has_button, is_asked, is_last_hand, moves
from tests.e2e.steps import (
    DAD,
    EDITS,
    IRA,
    MUM,
    SENDS,
    arrange,
    at_table,
    board,
    give_up,
    kick,
    played,
    put,
    results,
    shows,
    tally,
)


async def test_the_clock_runs_out_between_the_two_taps_of_a_move(world, clock):
    _, mum, dad = await at_table(world, "6H 6D 10H", "7S 9H", after=["0 attack 6H 6D"])
    await put(world, dad, "7♠️")
    message, second_tap = hand(dad), hand(dad).button("Beat 6♦️")

    await clock.run(61)
    answer = await world.tap(dad, message, second_tap)

    assert "Too late" in answer.text
    assert await played(world) == ["1 take"]
    assert not has_button(hand(dad), "Cancel")
    assert is_asked(mum)


@pytest.mark.parametrize("how", ["leaves", "goes out"])
async def test_joining_again_gives_no_new_hand_and_no_second_seat(world, how):
    group, people = await world.family(3)
    mum, dad, _ = people
    lobby = await world.seat(group, people)
    join = lobby.button("Join")
    await world.tap(mum, lobby, "Deal")
    await arrange(world, "6H" if how == "goes out" else MUM, DAD, IRA)
    await put(world, mum, "6♥️")
    await (put(world, dad, "7♥️") if how == "goes out" else give_up(world, mum, group))
    before = (await world.table()).game

    assert "already dealt" in (await world.tap(mum, lobby, join)).text
    assert "No table is waiting" in (await world.say(mum, group, "/join")).text
    await world.say(mum, mum.chat, "/start seat1")

    table = await world.table()
    assert table.game == before
    assert [seat.person.id for seat in table.seats] == [person.id for person in people]
    assert not any(moves(message) for message in mum.chat.messages)


@pytest.mark.parametrize("ending", ["take", "timeout", "leave", "draw"])
async def test_however_a_game_ends_there_is_one_result_counted_once(world, clock, ending):
    dads = "7H" if ending == "draw" else "7D 8D"
    group, mum, dad = await at_table(world, "6H", dads, after=["0 attack 6H"], bout=9)

    if ending == "timeout":
        await clock.run(61)
    elif ending == "leave":
        await give_up(world, dad, group)
    else:
        message = hand(dad)
        button = message.button("Take" if ending == "take" else "7♥️")
        await asyncio.gather(dad.tap(message, button).wait(), dad.tap(message, button).wait())
    await clock.run(61)
    await clock.restart()
    await clock.run(61)

    (result,) = results(group)
    assert {"draw": "A draw", "leave": "Dad gave up, and is"}.get(
        ending, "Dad is the durak"
    ) in result.text
    assert await tally(world, group, mum) == (1, 0, 0)
    expected = {"leave": (1, 1, 1), "draw": (1, 0, 0)}.get(ending, (1, 1, 0))
    assert await tally(world, group, dad) == expected


async def test_when_sending_fails_after_a_move_it_stands_and_every_screen_catches_up(world):
    group, mum, dad, ira = await at_table(world, MUM, DAD, IRA)
    rule = world.tg.faults.add(Fault.restart(), method=SENDS + EDITS, times=None)

    assert await put(world, mum, "6♥️") == ""
    assert await played(world) == ["0 attack 6H"]
    assert "6♥️" in cards(mum)
    rule.lift()

    for person in (mum, dad, ira):
        await shows(person, "6♥️ ← ?")
    await group.until(lambda: "led 6♥️" in board(group).text)


async def test_when_the_api_times_out_for_a_minute_nobody_loses_a_turn(world, clock):
    _, mum, dad = await at_table(world, MUM, DAD)
    await clock.run(50)

    with world.tuned(poll_slack=0.05, call_timeout=0.05):
        outage = world.tg.faults.outage()
        clock.jump(61)
        clock.wake()
        await world.tg.until(lambda: outage.hits >= 3)
    outage.lift()
    await clock.run(5)
    await put(world, mum, "10♥️")

    assert await played(world) == ["0 attack 10H"]
    assert is_asked(dad)


async def test_a_deleted_hand_comes_back_with_the_next_move_or_on_request(world):
    _, mum, _, ira = await at_table(world, MUM, DAD, IRA)

    ira.delete(hand(ira))
    await put(world, mum, "6♥️")
    assert len(cards(ira)) == 4

    ira.delete(hand(ira))
    await world.say(ira, ira.chat, "/hand")
    assert len(cards(ira)) == 4


@pytest.mark.parametrize(("deck_size", "count"), [(36, 30), (52, 46)])
async def test_a_huge_hand_has_every_card_on_a_legal_keyboard(world, deck_size, count):
    deck = full_deck(deck_size)
    hands = format_cards(deck[:count]), format_cards(deck[count:])

    _, mum, _ = await at_table(world, *hands, rules={"deck_size": deck_size})

    assert len(set(cards(mum))) == count
    assert max(map(len, hand(mum).keyboard)) <= 8
    assert len(hand(mum).buttons) <= 100


async def test_the_host_can_remove_a_sleeper_who_has_missed_two_turns(world, clock):
    group, mum, dad, _ = await at_table(world, MUM, DAD, IRA, after=["0 attack 6H"])

    await clock.run(61)
    assert "only a player who is away" in await kick(world, group, mum, dad)

    await arrange(world, MUM, DAD, IRA, after=["0 attack 6H"])
    await clock.run(61)

    assert await kick(world, group, mum, dad) == "Dad was removed from the table."


async def test_one_more_than_the_deck_serves_is_told_that_the_table_is_full(world):
    group, people = await world.family(7)
    lobby = await world.seat(group, people[:5])

    answers = await asyncio.gather(*(late.tap(lobby, "Join").wait() for late in people[5:]))

    assert ["table is full" in answer.text for answer in answers] == [False, True]
    assert len((await world.table()).seats) == 6


@pytest.mark.parametrize("join_is_first", [True, False])
async def test_who_joins_as_the_cards_are_dealt_has_a_hand_or_is_told_no(world, join_is_first):
    group, (mum, dad, ira) = await world.family(3)
    lobby = await world.seat(group, [mum, dad])

    order = [(ira, "Join"), (mum, "Deal")][:: 1 if join_is_first else -1]
    taps = {person: person.tap(lobby, label) for person, label in order}
    await world.quiet()

    assert ("You're in" if join_is_first else "already dealt") in taps[ira].answer.text
    assert len(cards(ira)) == (6 if join_is_first else 0)
    assert (await world.table()).game.players == 2 + join_is_first


async def test_a_tap_on_a_lagging_keyboard_plays_that_very_card_or_nothing(world):
    _, mum, dad = await at_table(world, "6H 6D 6C 10H", DAD)
    message = hand(mum)
    lagging = {card: message.button(f"✓ {card}") for card in ("6♥️", "6♦️", "6♣️", "10♥️")}
    await put(world, mum, "✓ 6♣️")
    dads_hand, take_one = hand(dad), hand(dad).button("Take")

    assert (await world.tap(mum, message, lagging["6♥️"])).text == ""
    assert (await world.tap(mum, message, lagging["10♥️"])).text
    assert (await world.tap(dad, dads_hand, take_one)).text
    await put(world, dad, "Take")
    await put(world, mum, "Pass")
    assert "Too late" in (await world.tap(mum, message, lagging["6♦️"])).text

    assert await played(world) == ["0 attack 6C", "0 attack 6H", "1 take"]


async def test_a_double_tap_makes_one_move(world):
    _, mum, _ = await at_table(world, MUM, DAD)

    first, second = mum.tap(hand(mum), "6♥️"), mum.tap(hand(mum), "6♥️")

    assert [bool((await tap).text) for tap in (first, second)] == [False, True]
    assert await played(world) == ["0 attack 6H"]


async def test_of_two_who_throw_in_the_last_allowed_card_one_is_told_no(world):
    _, mum, _, ira = await at_table(
        world, "6H 6D 10H", "7H 9H", "6C AS", after=["0 attack 6H"], rules={"throw_in": "anyone"}
    )

    taps = mum.tap(hand(mum), "6♦️"), ira.tap(hand(ira), "6♣️")

    assert sorted([(await tap).text for tap in taps]) == ["", "No more cards fit in this bout."]
    assert len(await played(world)) == 1


async def test_a_screen_that_was_on_its_way_during_a_move_ends_on_the_true_state(world):
    _, mum, dad = await at_table(world, "6H 6D 10H", DAD, after=["0 attack 6H"])
    rule = world.tg.faults.add(Fault.hang(effect=True), method=EDITS, chat=dad.chat)
    await mum.tap(hand(mum), "6♦️")
    await shows(dad, "6♦️ ← ?")

    await dad.tap(hand(dad), "Take")
    assert is_asked(dad)
    rule.lift()

    await shows(dad, "you took")
    assert not is_asked(dad)


async def test_no_more_than_two_cards_reach_a_defender_with_two_who_takes(world):
    _, mum, dad, ira = await at_table(world, "6H 6D 10H", "7C 9C", "6C 6S AS")
    await put(world, mum, "✓ 6♥️")
    await put(world, dad, "Take")
    await put(world, mum, "Pass")
    assert not has_button(hand(ira), "6♣️ 6♠️")
    message, one_too_many = hand(ira), hand(ira).button("✓ 6♠️")

    await put(world, ira, "✓ 6♣️")

    assert (await world.tap(ira, message, one_too_many)).text
    assert set(cards(dad)) == {"7♣️", "9♣️", "6♥️", "6♣️"}


async def test_a_player_who_is_out_is_skipped_and_still_sees_the_end(world):
    _, mum, dad, ira = await at_table(world, "6H 8H", "7H", "9D 10D", after=["0 attack 6H"])

    await put(world, dad, "7♥️")
    assert "You are out" in hand(dad).text
    assert "Your lead against Mum" in hand(ira).text
    await put(world, ira, "9♦️")
    await put(world, mum, "Take")
    await put(world, ira, "10♦️")
    await put(world, mum, "Take")

    assert is_last_hand(hand(dad))
    assert "Mum is the durak" in hand(dad).text


async def test_with_six_players_trump_is_shown_and_a_quitters_bout_is_finished(world, clock):
    group, people = await world.game(6)
    game = (await world.table()).game
    words = words_for("en")
    trump = f"Trump {words.suit(game.trump)} ({words.card(game.trump_card)})"
    assert all("no stock" in hand(p).text and trump in hand(p).text for p in people)

    await world.step(people)
    await give_up(world, people[game.defender], group)
    await clock.settle()
    while (await world.table()).game.bout == game.bout:
        await world.step(people)
        await clock.settle()

    log = await world.move_log()
    assert {entry.update_id for entry in log if entry.seat == game.defender} == {None}
    assert (await world.table()).game == await world.replayed()


async def test_when_everyone_runs_out_together_it_is_a_draw(world):
    group, *people = await at_table(
        world, "6H", "7H 8D", "7D", after=["0 attack 6H", "1 beat 6H 7H", "2 attack 7D"]
    )

    await put(world, people[1], "8♦️")

    assert all("A draw" in message.text for message in (*results(group), *map(hand, people)))
    assert (await world.table()).status == Status.FINISHED


async def test_a_transfer_without_a_target_is_not_offered(world):
    _, _, dad = await at_table(
        world, "6H", "6D 7H", after=["0 attack 6H"], rules={"transfer": True}
    )

    assert [button.text for button in moves(hand(dad))] == ["Take 1 card", "✓ 7♥️"]
    assert "can't transfer" in await put(world, dad, "6♦️")


async def test_odd_names_are_shown_as_text_shortened_and_told_apart(world):
    names = ["\u3164\u200b", "W" * 64, "\u202eשלום", "<b>&amp;</b>", "Sam", "Sam"]
    people = [world.tg.add_user(name) for name in names]
    group = world.tg.add_group("<i>Family", people)
    group.add_bot()
    for person in people:
        await world.say(person, person.chat, "/start")
    lobby = await world.seat(group, people)
    await world.tap(people[0], lobby, "Deal")

    shown = ["Player", "W" * 13 + "…", "\u2068שלום\u2069", "<b>&amp;</b>", "Sam (1)", "Sam (2)"]
    assert [name for name in shown if name not in lobby.text] == []
    assert [name for name in shown if name not in hand(people[0]).text] == ["Player"]
    assert "\u202e" not in lobby.text + hand(people[0]).text
    assert "<i>Family" in hand(people[0]).text
    assert world.tg.counts.of(status=400) == 0
