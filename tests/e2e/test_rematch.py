import asyncio

from simulation.players import cards, hand, is_asked, is_last_hand, with_button
from tests.e2e.tabletop import finished, lose, plain, roster, tap_hand


async def test_a_rematch_keeps_the_seats_and_deals_by_itself_when_all_are_in(world):
    group, (mum, dad, ira), result = await finished(world, 3, fool=1)
    assert "Dad is the durak!" in result.text

    assert "Waiting for: Mum, Dad" in (await tap_hand(world, ira, "Rematch")).text
    lobby = group.last
    assert roster(lobby) == ["Mum", "Dad", "Ira"] and "Dad · last durak" in lobby.text
    await world.tap(dad, lobby, "Join")
    assert is_last_hand(hand(dad))
    await world.tap(mum, result, "Rematch")

    assert is_asked(mum) and "⚔ Mum 6 → 🛡 You 6 · Ira 6" in plain(hand(dad))


async def test_taps_from_the_group_and_from_private_at_once_open_one_rematch(world):
    group, (mum, *others), result = await finished(world, 4, fool=0)

    taps = [*(p.tap(hand(p), "Rematch") for p in others), mum.tap(result, "Rematch")]
    await asyncio.gather(*(tap.wait() for tap in taps))
    await world.quiet()

    assert (await world.table(2)).game.players == 4 and not with_button(group, "Deal")


async def test_the_fool_who_stands_up_and_sits_down_elsewhere_still_defends(world):
    group, (mum, dad, ira), result = await finished(world, 3, fool=1)
    await world.tap(mum, result, "Rematch")
    lobby = group.last

    for person, label in ((dad, "Leave"), (dad, "Join")):
        await world.tap(person, lobby, label)
    assert roster(lobby) == ["Mum", "Ira", "Dad"] and "Dad · last durak" in lobby.text
    await world.tap(ira, lobby, "Join")

    assert "⚔ Ira 6 → 🛡 You" in plain(hand(dad))


async def test_without_the_fool_the_deal_is_as_for_a_first_game(world):
    group, (mum, dad, ira), result = await finished(world, 3, fool=1)
    for person in (mum, ira):
        await world.tap(person, result, "Rematch")

    await world.tap(dad, group.last, "Leave")

    table = await world.table(2)
    assert (table.game.players, table.deal.last_fool) == (2, None)


async def test_a_newcomer_joins_a_rematch_and_a_straggler_can_be_left_out(world):
    group, (mum, dad, ira) = await world.family(3)
    await world.tap(mum, await world.seat(group, [mum, dad]), "Deal")
    await lose(world, [mum, dad], dad)
    await tap_hand(world, dad, "Rematch")
    await world.tap(ira, group.last, "Join")

    await world.tap(dad, group.last, "Deal without them")

    assert len(cards(ira)) == 6 and is_last_hand(hand(mum))
    assert "🛡 You" in plain(hand(dad))


async def test_where_the_fool_is_spared_the_player_after_him_leads(world):
    _, people = await world.game(3, "spare")
    await lose(world, people, people[0])
    for person in people:
        await tap_hand(world, person, "Rematch")

    assert is_asked(people[1])


async def test_whoever_was_removed_from_the_group_can_neither_open_a_rematch_nor_hold_one_up(world):
    group, (mum, dad, ira), result = await finished(world, 3, fool=1)
    group.remove_member(ira, mum)
    await world.quiet()

    assert "not in that group" in (await tap_hand(world, ira, "Rematch")).text
    assert group.last is result
    for person in (mum, dad):
        await world.tap(person, result, "Rematch")

    assert (await world.table(2)).game.players == 2
