"""Who is turned away, and what a socket may not do."""

import asyncio
import logging

from durak_bot.language.words import words_for
from simulation.live_players import hello_for, opening, socket_for
from simulation.players import hand
from tests.e2e.steps import DAD, MUM, at_table, board


def text(key, **details):
    return words_for("en").plain(key, **details)


async def farewell(page):
    await page.until(lambda: page.is_closed)
    return page.farewell and page.farewell["text"]


async def test_bad_init_data_gets_a_line_and_no_game_and_is_never_logged(world, sit, caplog):
    caplog.set_level(logging.DEBUG, "durak_bot")
    _, mum, _ = await at_table(world, MUM, DAD)
    url = opening(mum, hand(mum))
    hello = hello_for(url)
    signed = hello["init_data"]
    world.bot.live.limits.init_data_age = -60
    for changed, key in (
        ({"init_data": ""}, "no-not-signed"),
        ({"init_data": signed.replace("Mum", "Dad")}, "no-not-signed"),
        ({"init_data": signed + "\ud83d"}, "no-malformed"),
        ({"init_data": [signed]}, "no-malformed"),
        ({"type": "hide"}, "no-not-signed"),
        ({}, "no-signed-long-ago"),
    ):
        page = await sit(mum, url, hello=hello | changed)
        assert await farewell(page) == text(key)
        assert page.frames == [page.farewell]
    assert signed[-64:] not in caplog.text


async def test_a_watcher_needs_a_genuine_link_to_a_groups_game(world, tg, live, sit):
    _, mum, _ = await at_table(world, MUM, DAD)
    guest, address = tg.add_user("Guest"), live["live_url"]
    for ticket in ("1", "1-" + "A" * 20, "9-" + "A" * 20, "9" * 60):
        page = await sit(guest, guest.launch(f"{address}?table={ticket}"))
        assert await farewell(page) == text("no-bad-link")

    await world.tap(mum, await world.say(mum, mum.chat, "/durak"), "Deal")
    page = await sit(guest, hand(mum))
    assert await farewell(page) == text("no-not-your-table") and page.state is None


async def test_a_ban_closes_the_page_and_keeps_it_closed(idle_world, live, tg, sit):
    world, owner = idle_world, tg.add_user("Owner", started=True)
    await world.start(owner_ids=frozenset([owner.id]), **live)
    world.bot.live.limits.ban_check = 0
    group, _, _ = await at_table(world, MUM, DAD)
    guest, other, link = tg.add_user("Guest"), tg.add_user("Other"), board(group)
    url, others_url = opening(guest, link), opening(other, link)
    guests, others = await sit(guest, url), await sit(other, others_url)

    await world.say(owner, owner.chat, f"/ban {guest.id}")
    assert await farewell(guests) == await farewell(await sit(guest, url)) == text("no-banned")
    await world.say(owner, owner.chat, f"/ban {group.id}")
    for page in (others, await sit(other, others_url)):
        assert await farewell(page) == text("no-group-banned")


async def test_only_the_allowed_chats_are_served(world, live, tg, sit):
    group, _, _ = await at_table(world, MUM, DAD)
    guest = tg.add_user("Guest")
    await world.restart(allowed_chats=frozenset([group.id]), **live)
    await world.quiet()
    assert (await sit(guest, board(group))).state["you"] is None
    page = await sit(guest, guest.launch(live["live_url"]))
    assert await farewell(page) == text("no-not-listed", id=str(guest.id))

    await world.restart(allowed_chats=frozenset([-1]), **live)
    await world.quiet()
    page = await sit(guest, board(group))
    assert await farewell(page) == text("no-group-not-listed", id=str(group.id))


async def test_a_message_that_is_malformed_or_too_large_closes_the_socket(world, sit):
    _, mum, _ = await at_table(world, MUM, DAD)
    play = {"type": "play", "id": "1", "table": 1, "bout": 1, "cards_seen": 0, "move": "take"}
    for message in (
        [],
        {"type": "deal"},
        play | {"move": "attack 1X"},
        play | {"table": 10**30},
        {"type": "react", "id": "1", "table": 1, "emoji": "<b>"},
    ):
        await (page := await sit(mum)).send(message)
        assert await farewell(page) == text("no-malformed")
    await (page := await sit(mum)).send(play | {"more": "x" * 9000})
    assert await farewell(page) is None
    assert await world.move_log() == []


async def test_too_many_messages_close_the_socket(world, sit):
    _, mum, _ = await at_table(world, MUM, DAD)
    page = await sit(mum)
    for _ in range(2 * world.bot.live.limits.message_burst):
        await page.look()
    assert await farewell(page) == text("no-slow-down")


async def test_a_page_that_reads_nothing_is_cut_off_and_holds_up_no_other(world, session, sit):
    _, mum, dad = await at_table(world, MUM, DAD)
    server, attentive = world.bot.live, await sit(dad)
    async with session.ws_connect(socket_for(url := opening(mum, hand(mum)))) as deaf:
        await deaf.send_json(hello_for(url))
        await deaf.receive()
        (page,) = server._pages.of([mum.id])
        for _ in range(40):  # far more than the system and the client hold for a socket
            page.send({"type": "alive", "filler": "x" * server.limits.unread_bytes})
        assert (await attentive.ask({"type": "tables"}))["type"] == "done"
        async with asyncio.timeout(30):
            await page.has_ended.wait()


async def test_sockets_are_limited_for_a_person_and_in_all(world, sit):
    _, mum, dad = await at_table(world, MUM, DAD)
    limits = world.bot.live.limits
    limits.sockets_per_person = 2
    oldest, *newer = [await sit(mum) for _ in range(3)]
    assert await farewell(oldest) == text("no-open-elsewhere")

    limits.sockets = 2
    assert await farewell(await sit(dad)) == text("no-crowded")
    assert [(await page.ask({"type": "tables"}))["type"] for page in newer] == ["done"] * 2


async def test_a_socket_that_does_not_sign_in_is_closed_or_pushed_out(world, live, session, sit):
    _, mum, _ = await at_table(world, MUM, DAD)
    limits, address = world.bot.live.limits, socket_for(live["live_url"])
    limits.sign_in, limits.unsigned_sockets = 3600, 1
    async with session.ws_connect(address) as silent, asyncio.timeout(30):
        assert (await sit(mum)).state
        assert (await silent.receive()).data == 1013

    limits.sign_in = 0.05
    async with session.ws_connect(address) as silent, asyncio.timeout(30):
        assert (await silent.receive()).data == 1013
