import asyncio
from dataclasses import replace

from simulation.players import cards, hand, has_button, with_button
from tests.e2e.tabletop import command, labels, position, roster, tap_data


async def age_lobby(world, seconds):
    await world.edit(lambda table: replace(table, active_at=table.active_at - seconds))


async def test_the_bot_greets_a_group_once_and_the_lobby_is_one_message(world):
    group, (mum, dad) = await world.family(2)
    [greeting] = group.bot_messages

    await world.tap(mum, greeting, "New table")
    lobby = group.last
    assert (await world.tap(dad, lobby, "Join")).text == "You're in!"
    assert "already" in (await world.tap(dad, lobby, "Join")).text

    assert group.bot_messages == [greeting, lobby]
    assert roster(lobby) == ["Mum", "Dad"] and "Classic rules · 60 min a move" in lobby.text
    assert labels(lobby) == [
        "Join",
        "Leave",
        "Add computer",
        "Rules",
        "How to play",
        "🔔 Call me",
        "Deal",
    ]


async def test_a_first_time_users_seat_is_held_until_they_press_start(world):
    group, (mum, dad) = await world.family(2, started=False)
    for person, text in ((mum, "/durak"), (dad, "/join")):
        await command(world, person, group, text)
        [invitation] = (m for m in group.bot_messages if f"{person.name}, your seat" in m.text)
        lobby = with_button(group, "Deal")
        assert "must press Start" in lobby.text

        person.open_link(invitation.buttons[0].url)
        await world.quiet()

        assert "must press Start" not in lobby.text and "You're in" in person.chat.last.text
    await command(world, mum, group, "/deal")
    assert len(cards(mum)) == len(cards(dad)) == 6


async def test_a_forwarded_link_seats_nobody_and_confirms_nobody(world):
    group, (mum, dad, ira) = await world.family(3, started=False)
    await command(world, mum, group, "/durak")
    lobby = with_button(group, "Deal")
    link = (await world.tap(dad, lobby, "Join")).url

    ira.open_link(link)
    await world.quiet()

    assert "No seat is held for you" in ira.chat.last.text
    assert roster(lobby) == ["Mum", "Dad"] and lobby.text.count("must press Start") == 2


async def test_deal_names_the_unconfirmed_and_can_go_on_without_them(world):
    group, people = await world.family(2)
    nina = world.tg.add_user("Nina")
    nina.join(group)
    lobby = await world.seat(group, people)
    link = (await world.tap(nina, lobby, "Join")).url

    assert "Not in yet: Nina" in (await world.tap(people[0], lobby, "Deal")).text
    assert "Not in yet: Nina" in await command(world, people[0], group, "/deal")
    await world.tap(people[0], group.last, "Deal without them")
    nina.open_link(link)
    await world.quiet()

    assert (await world.table()).game.players == 2
    assert [m.text[:19] for m in nina.chat.bot_messages] == ["That game has begun"]


async def test_a_host_who_never_pressed_start_is_led_there_by_deal(world):
    group, (mum,) = await world.family(1, started=False)
    link = (await world.tap(mum, group.last, "New table")).url
    for _ in range(2):
        await world.tap(mum, group.last, "Add computer")

    assert (await world.tap(mum, group.last, "Deal")).url == link
    assert not has_button(group.last, "Deal without them")


async def test_one_player_is_told_how_to_get_a_second(world):
    group, people = await world.family(1)
    answer = await world.tap(people[0], await world.seat(group, people), "Deal")
    assert "Add computer" in answer.text


async def test_the_host_or_an_admin_deals_and_the_next_seat_inherits_the_table(world):
    group, (admin, dad, ira, oleg) = await world.family(4)
    lobby = await world.seat(group, [dad, ira, oleg])
    assert "The host (Dad)" in (await world.tap(ira, lobby, "Deal")).text

    await world.tap(dad, lobby, "Leave")
    assert "Ira · host" in lobby.text
    assert "The host (Ira)" in (await world.tap(oleg, lobby, "Deal")).text

    await world.tap(admin, lobby, "Deal")
    assert len(cards(ira)) == len(cards(oleg)) == 6


async def test_any_seated_player_deals_once_the_lobby_has_stood_for_two_minutes(world):
    group, (mum, dad, ira, outsider) = await world.family(4)
    lobby = await world.seat(group, [mum, dad])
    await age_lobby(world, 120)
    await world.tap(ira, lobby, "Join")
    assert "stands still for a while" in (await world.tap(dad, lobby, "Deal")).text

    await age_lobby(world, 120)
    assert "The host" in (await world.tap(outsider, lobby, "Deal")).text
    await world.tap(dad, lobby, "Deal")

    assert len(cards(dad)) == 6


async def test_the_host_kicks_from_a_lobby_and_nobody_else_does(world):
    group, (mum, dad, ira) = await world.family(3)
    lobby = await world.seat(group, [mum, dad, ira])
    assert "Only the host (Mum)" in await command(world, dad, group, "/kick")

    await command(world, mum, group, "/kick")
    choice = group.last
    assert "Only the host" in (await world.tap(dad, choice, "Ira")).text
    assert (await world.tap(mum, choice, "Ira")).text == "Ira was removed from the table."

    assert roster(lobby) == ["Mum", "Dad"] and choice.deleted


async def test_a_lobby_closes_when_its_last_person_leaves(world):
    group, (mum,) = await world.family(1)
    lobby = await world.seat(group, [mum])
    await world.tap(mum, lobby, "Add computer")

    assert "You have left the table." in await command(world, mum, group, "/leave")

    assert "too few players are left" in lobby.text and labels(lobby) == ["New table"]


async def test_durak_shows_the_waiting_table_again_with_its_seats_in_view(world):
    group, (mum, dad) = await world.family(2)
    first = await world.seat(group, [mum])
    await world.tap(mum, first, "Rules")

    await command(world, dad, group, "/durak")

    assert first.deleted and roster(group.last) == ["Mum", "Dad"]


async def test_the_one_too_many_is_told_that_the_table_is_full(world):
    group, people = await world.family(5)
    lobby = await world.seat(group, people[:4], "24")

    assert "full: 24 cards serve 4" in (await world.tap(people[4], lobby, "Join")).text
    assert "full" in (await world.tap(people[0], lobby, "Add computer")).text
    assert len(roster(lobby)) == 4


async def test_late_taps_on_a_dealt_lobby_seat_nobody_and_forfeit_nothing(world):
    group, (mum, dad, ira) = await world.family(3)
    lobby = await world.seat(group, [mum, dad])
    taps = [mum.tap(lobby, "Deal"), ira.tap(lobby, "Join"), dad.tap(lobby, "Leave")]

    _, *late = await asyncio.gather(*(tap.wait() for tap in taps))
    await world.quiet()

    assert all("already dealt" in answer.text for answer in late)
    assert len(cards(dad)) == 6 and (await world.table()).game.players == 2


async def test_a_group_runs_several_tables_with_one_live_seat_a_person(world):
    group, (mum, dad, ira, oleg, nina) = await world.family(5)
    await world.tap(mum, await world.seat(group, [mum, dad, ira]), "Deal")
    assert "already have a seat" in await command(world, dad, group, "/durak")
    second = await world.seat(group, [oleg, nina])
    assert "already have a seat" in (await world.tap(dad, second, "Join")).text

    await world.arrange(position("7H", "", "8H"))
    await world.tap(dad, second, "Join")
    await world.tap(oleg, second, "Deal")

    assert len(cards(dad)) == 6 and "Oleg" in hand(dad).text
    assert len([m for m in group.bot_messages if has_button(m, "My cards")]) == 2


async def test_each_forum_topic_has_a_lobby_of_its_own(world):
    group, (mum, dad, ira) = await world.family(3, forum=True)
    cards_topic, chat_topic = group.create_topic("Cards"), group.create_topic("Chat")
    first = await world.seat(group, [mum], topic=cards_topic)
    second = await world.seat(group, [dad, ira], topic=chat_topic)

    assert (first.topic, roster(first)) == (cards_topic, ["Mum"])
    assert (second.topic, roster(second)) == (chat_topic, ["Dad", "Ira"])


async def test_a_lobbys_buttons_do_nothing_from_another_group(world):
    group, (mum, dad) = await world.family(2)
    await world.seat(group, [mum, dad])
    stranger = world.tg.add_user("Eve", started=True)
    den = world.tg.add_group("Den", [stranger])
    den.add_bot(stranger)
    await world.quiet()
    before = await world.table()

    for data in ("join:1", "deal:1:0", "rule:1:transfer:yes", "computer:1", "menu:1", "rematch:1"):
        assert "not in that group" in (await tap_data(world, stranger, den.last, data)).text

    assert await world.table() == before
