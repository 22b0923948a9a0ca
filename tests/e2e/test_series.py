"""A company keeps its own series."""

from simulation.players import cards, hand, has_button, is_last_hand, with_button
from tests.e2e.steps import results
from tests.e2e.tabletop import command, finished, labels, lose, plain, roster, tap_hand


async def rematch(world, people):
    for person in people:
        await tap_hand(world, person, "Rematch")


async def test_two_companies_in_one_group_each_have_their_own_rematch(world):
    group, people = await world.family(6)
    first, second = people[:3], people[3:]
    for table_id, company in enumerate((first, second), 1):
        await world.tap(company[0], await world.seat(group, company), "Deal")
        await lose(world, company, company[1], table_id)

    await rematch(world, [first[0], *second])

    assert roster(with_button(group, "Deal")) == ["Mum", "Dad", "Ira"]
    assert "⚔ Oleg 6 → 🛡 You 6 · Petro 6" in plain(hand(second[1]))


async def test_a_rematch_deals_beside_somebody_elses_lobby_with_the_fool_defending(world):
    group, (mum, dad, ira) = await world.family(3)
    await world.tap(mum, await world.seat(group, [mum, dad]), "Deal")
    other = await world.seat(group, [ira])
    await lose(world, [mum, dad], dad)

    await rematch(world, [mum, dad])

    assert "🛡 You" in plain(hand(dad)) and len(cards(dad)) == 6
    assert roster(other) == ["Ira"]


async def test_a_new_table_opens_beside_a_rematch_and_join_finds_each_their_own(world):
    group, (mum, dad, ira, oleg) = await world.family(4)
    await world.tap(mum, await world.seat(group, [mum, dad]), "Deal")
    await lose(world, [mum, dad], dad)
    await rematch(world, [mum])

    await world.tap(ira, results(group)[0], "New table")
    other = group.last
    for person in (oleg, dad):
        await command(world, person, group, "/join")

    assert roster(other) == ["Ira", "Oleg"] and len(cards(dad)) == 6


async def test_an_old_button_leads_to_the_next_game_which_attacks_the_latest_fool(world):
    group, (mum, dad, ira) = await world.family(3)
    await world.tap(mum, await world.seat(group, [mum, dad]), "Deal")
    await lose(world, [mum, dad], dad)
    (first_result,) = results(group)
    await rematch(world, [mum, dad])

    assert "seat in their next game" in (await world.tap(ira, first_result, "Rematch")).text
    await lose(world, [mum, dad], mum, table_id=2)
    for person in (mum, dad):
        await world.tap(person, first_result, "Rematch")

    assert "⚔ Ira 6 → 🛡 You 6 · Dad 6" in plain(hand(mum))


async def test_the_last_hand_shows_who_is_in_and_rings_once_for_whoever_is_not(world, clock):
    _, (mum, dad, ira), _ = await finished(world, 3, fool=1)
    await clock.run(60)
    own, rung = hand(mum), len(ira.chat.history)

    await rematch(world, [mum])
    assert "In for a rematch: Mum. Waiting for Dad, Ira." in hand(ira).text
    assert hand(mum) is own and not hand(ira).silent
    await rematch(world, [dad])
    assert "In for a rematch: Mum, Dad. Waiting for Ira." in hand(ira).text
    assert len(ira.chat.history) == rung + 1

    await rematch(world, [ira])
    assert "rematch" not in own.text


async def test_the_result_has_the_score_of_the_series_and_offers_a_new_table_too(world):
    group, people, first = await finished(world, 2, fool=1)
    for table_id, fool in ((2, 1), (3, 0)):
        await rematch(world, people)
        await lose(world, people, people[fool], table_id)

    assert "series" not in first.text and labels(first) == ["Rematch", "New table", "🔔 Call me"]
    assert "Times the durak in this series of 3: Mum 1 · Dad 2" in plain(results(group)[-1])


async def test_a_series_goes_on_after_a_rematch_that_was_called_off(world):
    group, (mum, dad), result = await finished(world, 2, fool=1)
    await rematch(world, [mum])
    await world.tap(mum, group.last, "Leave")
    assert "Waiting for" not in hand(dad).text

    for person in (mum, dad):
        await world.tap(person, result, "Rematch")

    assert "🛡 You" in plain(hand(dad))


async def test_somebody_who_left_the_group_unannounced_cannot_post_there_by_rematch(world):
    group, (_, dad), result = await finished(world, 2, fool=1)
    dad.leave(group, silent=True)

    assert "not in that group" in (await tap_hand(world, dad, "Rematch")).text
    assert group.last is result and is_last_hand(hand(dad)) and not has_button(group.last, "Deal")
