"""Find an opponent."""

import pytest

from durak_bot.table.kinds import StrangersTable
from durak_bot.table.phases import Status
from simulation.players import cards, hand, has_button, is_asked, with_button
from tests.e2e.steps import give_up, put
from tests.e2e.tabletop import details, forget, full_record, labels, lose, plain, tap_data


async def asked(world, name, **options):
    """Somebody who is being asked which game they want."""
    person = world.tg.add_user(name, **options)
    await world.tap(person, await world.say(person, person.chat, "/start"), "Find an opponent")
    return person


async def seeker(world, name, game="Classic", **options):
    await put(world, person := await asked(world, name, **options), game)
    return person


async def test_two_who_ask_for_the_same_game_are_dealt_and_learn_only_first_names(world):
    mum = await asked(world, "Mum", last_name="Secret", username="secret")
    assert "stranger will see your first name" in mum.chat.last.text
    await put(world, mum, "Transfer")
    ira = await seeker(world, "Ira", "Classic")
    dad = await seeker(world, "Dad", "Transfer")

    assert (await world.table()).rules.transfer and "Looking for" in hand(ira).text
    assert len(cards(mum)) == len(cards(dad)) == 6
    await world.play_out([mum, dad])

    seen = "".join(version.html for m in dad.chat.history for version in m.versions)
    assert "Mum" in seen and "secret" not in seen.lower() and str(mum.id) not in seen
    counted = await details(world, dad)
    assert "Dad: " in counted and "Mum: " not in counted


async def test_strangers_have_a_rematch_if_both_ask_and_neither_has_a_hosts_rights(world):
    mum, dad = await seeker(world, "Mum"), await seeker(world, "Dad")
    await put(world, mum, "Menu")
    assert not has_button(mum.chat.last, "Kick")
    await put(world, mum, "Close")
    assert "nobody can" in (await world.say(mum, mum.chat, "/kick")).text
    await lose(world, [mum, dad], dad)

    await put(world, mum, "Rematch")
    assert labels(hand(mum)) == ["Cancel"]
    for data in ("computer:2", "rule:2:deck_size:52", "deal:2:1"):
        assert "nobody can" in (await tap_data(world, mum, hand(mum), data)).text
    await put(world, dad, "Rematch")

    assert (await world.table(2)).kind == StrangersTable() and (is_asked(mum) or is_asked(dad))


async def test_a_rematch_waits_for_a_stranger_no_longer_than_the_queue_does(world, clock):
    mum, dad = await seeker(world, "Mum"), await seeker(world, "Dad")
    await lose(world, [mum, dad], dad)
    await put(world, mum, "Rematch")

    await clock.run(181)

    assert "rematch is off" in hand(mum).text and "In for a rematch" not in hand(dad).text


async def test_a_stranger_who_gives_up_ends_the_game_and_frees_the_other(world):
    mum, dad = await seeker(world, "Mum"), await seeker(world, "Dad")

    await give_up(world, dad, dad.chat)

    assert plain(hand(mum)) == "🏳 Dad gave up, and is the durak! You are safe."
    assert (await details(world, mum)).endswith("Times the durak\nMum: 0 of 1")
    assert has_button(hand(mum), "Replay")
    assert "Games: 1" in await full_record(world, mum, mum.chat)
    assert "Dad: 1 of 1 · 1458? (−42)" in await details(world, dad)
    for label in ("Find an opponent", "Classic"):
        await put(world, mum, label)
    assert "Looking for" in hand(mum).text


async def test_a_rematch_takes_a_person_out_of_the_queue(world):
    mum, dad = await seeker(world, "Mum"), await seeker(world, "Dad")
    await lose(world, [mum, dad], dad)
    for label in ("Find an opponent", "Classic"):
        await put(world, mum, label)
    for person in (dad, mum):
        await world.tap(person, with_button(person.chat, "Rematch"), "Rematch")

    ira = await seeker(world, "Ira")

    assert "Looking for" in hand(ira).text and (await world.table(3)).game


async def test_an_opponent_who_was_erased_is_not_asked_for_a_rematch(world):
    mum, dad = await seeker(world, "Mum"), await seeker(world, "Dad")
    await lose(world, [mum, dad], dad)
    await forget(world, dad)

    assert "has left" in await put(world, mum, "Rematch")
    assert has_button(hand(mum), "Find an opponent")


async def test_the_computer_is_offered_after_a_minute_and_plays_under_its_own_name(world, clock):
    mum = await seeker(world, "Mum")
    await clock.run(59)
    assert labels(hand(mum)) == ["Cancel"]
    await clock.run(2)
    assert (await world.table()).status == Status.LOBBY

    await put(world, mum, "Play the computer")
    dad = await seeker(world, "Dad")

    assert "🤖 Bot" in plain(hand(mum)) and "Looking for" in hand(dad).text


@pytest.mark.parametrize("how", ["cancel", "wait", "block", "forget", "outage"])
async def test_nobody_is_dealt_to_who_has_stopped_waiting(world, clock, how):
    mum = await seeker(world, "Mum")
    if how == "cancel":
        await put(world, mum, "Cancel")
    elif how == "wait":
        await clock.run(61, 120)
        assert "Nobody came" in hand(mum).text
    elif how == "block":
        mum.block()
    elif how == "forget":
        await world.tap(mum, await world.say(mum, mum.chat, "/forgetme"), "Erase everything")
    else:
        await world.stop()
        clock.jump(3600)
        await world.start()

    dad = await seeker(world, "Dad")

    assert "Looking for" in hand(dad).text and (await world.table()).status == Status.CLOSED


async def test_a_request_that_a_crash_kept_waiting_for_an_hour_pairs_nobody(world, clock):
    mum = await asked(world, "Mum")
    await world.stop()
    mum.tap(mum.chat.last, "Classic")
    await world.fetch_and_die()
    clock.jump(3600)
    await world.start()

    dad = await seeker(world, "Dad")

    assert "Looking for" in hand(dad).text and not with_button(mum.chat, "Menu")


async def test_asking_again_moves_a_person_and_never_pairs_them_with_themselves(world):
    mum = await seeker(world, "Mum")
    for game in ("Classic", "Transfer"):
        await world.tap(mum, with_button(mum.chat, "Add me to a group"), "Find an opponent")
        await put(world, mum, game)
    dad = await seeker(world, "Dad")
    await seeker(world, "Ira", "Transfer")

    assert "Looking for" in hand(dad).text and "Ira" in hand(mum).text
    await world.tap(mum, with_button(mum.chat, "Add me to a group"), "Find an opponent")
    assert "quick game already" in await put(world, mum, "Classic")
