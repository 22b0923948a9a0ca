"""Friends who sit down by a link, with no group."""

import pytest

from durak_bot.sandbox.links import shared_link
from durak_bot.table.phases import Status
from simulation.players import cards, hand, has_button, is_asked, is_last_hand
from tests.e2e.steps import arrange, played, put, send_away
from tests.e2e.tabletop import details, from_menu, lose, roster, tap_data

DAY = 24 * 3600


async def invitation(world, words=""):
    """A host, and the link to their lobby."""
    host = world.tg.add_user("Mum", started=True)
    lobby = await world.say(host, host.chat, f"/durak {words}")
    return host, shared_link(lobby.button("Invite a friend").url).url


async def guest(world, url, name="Dad", **options):
    """Somebody who has never used the bot opens the link."""
    person = world.tg.add_user(name, started=False, **options)
    person.open_link(url)
    await world.quiet()
    return person


async def test_friends_play_an_invited_game_and_its_rematch(world):
    mum, url = await invitation(world, "24 transfer")
    dad = await guest(world, url)
    assert roster(hand(dad)) == roster(hand(mum)) == ["Mum", "Dad"]
    assert "Mum deals" in hand(dad).text and "24 cards · Transfer" in hand(dad).text

    await put(world, mum, "Deal")
    await world.play_out([mum, dad])
    await put(world, dad, "Rematch")
    assert "In for a rematch: Dad" in hand(mum).text and is_last_hand(mum.chat.last)
    await put(world, mum, "Rematch")
    assert len(cards(mum)) == len(cards(dad)) == 6
    await lose(world, [mum, dad], dad, table_id=2)

    assert "series of 2" in hand(mum).text
    assert [(await world.table(n)).status for n in (1, 2)] == [Status.FINISHED] * 2


async def test_the_host_is_rung_when_somebody_sits_down_days_later(world, clock):
    mum, url = await invitation(world)
    old = hand(mum)
    world.tg.advance(3 * DAY)
    await clock.run(3 * DAY)

    dad = await guest(world, url, language="ru")
    await mum.chat.until(lambda: mum.chat.last is not old)  # a job rings, after the deed
    await world.quiet()

    assert mum.chat.last.text.startswith("👋 Dad is at your table") and not mum.chat.last.silent
    assert old.buttons == [] and "Раздаёт Mum" in hand(dad).text
    await clock.run(DAY)
    await tap_data(world, dad, hand(dad), "deal:1:0")
    assert (await world.table()).status == Status.LOBBY


async def test_an_invited_table_has_computers_clocks_and_a_host_who_can_kick(world, clock):
    mum, url = await invitation(world)
    dad = await guest(world, url)
    await put(world, mum, "Add computer")
    assert roster(hand(mum)) == ["Mum", "Dad", "🤖 Bot"]
    await put(world, mum, "Deal")
    await arrange(world, "6H 8H", "7H 9H", "AH AD", after=[])

    await clock.run(61)
    assert (await played(world))[0] == "0 attack 6H"
    assert "Only the host (Mum) can" in (await world.say(dad, dad.chat, "/kick")).text


async def test_a_guest_who_is_removed_is_told_and_cannot_come_back(world):
    mum, url = await invitation(world)
    dad, ira = await guest(world, url), await guest(world, url, "Ira")

    await put(world, mum, "Remove a guest")
    await put(world, mum, "Dad")
    assert roster(hand(mum)) == roster(hand(ira)) == ["Mum", "Ira"]
    assert [m.text for m in dad.chat.bot_messages] == [dad.chat.last.text]
    assert "removed you" in dad.chat.last.text

    dad.open_link(url)
    await world.quiet()
    assert "removed you" in dad.chat.last.text and roster(hand(mum)) == ["Mum", "Ira"]


async def test_a_guest_who_was_kicked_from_a_game_cannot_return_by_an_earlier_one(world, clock):
    mum, url = await invitation(world)
    dad = await guest(world, url)
    await put(world, mum, "Deal")
    await lose(world, [mum, dad], dad)
    first = hand(dad)
    for person in (mum, dad):
        await put(world, person, "Rematch")
    await arrange(world, "6H 8H", "7H 9H", after=["0 attack 6H"], table_id=2)
    await send_away(world, 1, table_id=2)
    await from_menu(world, mum, "Kick")
    await put(world, mum, "Dad")

    assert "removed you" in (await world.tap(dad, first, "Rematch")).text


@pytest.mark.parametrize(
    ("waited", "verdict"),
    [(60, "Dad was away, and is the durak"), (DAY, "Dad: removed, not counted")],
)
async def test_a_quick_game_does_not_count_for_a_guest_who_sat_down_long_ago_and_never_came(
    world, clock, waited, verdict
):
    mum, url = await invitation(world)
    await guest(world, url)
    await clock.run(waited)
    await put(world, mum, "Deal")
    await arrange(world, "6H 7D 8C 9C", "AH AD AC")

    for card in ("✓ 6♥️", "✓ 7♦️"):
        await put(world, mum, card)
        await clock.run(61)

    await from_menu(world, mum, "Kick")
    await put(world, mum, "Dad")
    assert verdict in await details(world, mum)


async def test_the_next_guest_hosts_when_the_host_leaves(world):
    mum, url = await invitation(world)
    dad, ira = await guest(world, url), await guest(world, url, "Ira")

    await put(world, mum, "Leave")
    await put(world, dad, "Deal")

    assert has_button(mum.chat.last, "Find an opponent") and (is_asked(dad) or is_asked(ira))


async def test_ones_own_link_brings_back_the_lobby_and_seats_nobody(world):
    mum, url = await invitation(world)

    mum.open_link(url)
    await world.quiet()

    assert "The link is for your friends" in mum.chat.last.text
    await put(world, mum, "Show the table")
    assert roster(mum.chat.last) == ["Mum", "🤖 Bot"]


async def test_a_forged_or_spent_link_seats_nobody_and_offers_other_ways(world):
    mum, url = await invitation(world)
    base, _, ticket = url.partition("=join")
    flipped = ticket[:-1] + ("A" if ticket[-1] != "A" else "B")
    watching = world.bot.service.tickets.issue("watch", 1)
    for forged in (flipped, f"2{ticket[1:]}", watching, "1", ""):
        stranger = await guest(world, f"{base}=join{forged}")
        assert "leads to no table" in stranger.chat.last.text

    await put(world, mum, "Deal")
    late = await guest(world, url)

    assert "dealt or closed" in late.chat.last.text and has_button(late.chat.last, "Play a friend")
    assert (await world.table()).is_solo


async def test_a_full_table_a_ban_and_the_list_of_allowed_chats_hold(idle_world):
    world, tg = idle_world, idle_world.tg
    owner, mum, dad, ira, oleg, nina, petro = (tg.add_user(n, started=True) for n in "OMDIGNP")
    listed = frozenset(person.id for person in (mum, dad, ira, oleg, nina, petro))
    await world.start(owner_ids=frozenset([owner.id]), allowed_chats=listed)
    lobby = await world.say(mum, mum.chat, "/durak 24")
    url = shared_link(lobby.button("Invite a friend").url).url
    await world.say(owner, owner.chat, f"/ban {petro.id}")

    outsider = await guest(world, url)
    for person in (petro, dad, ira, oleg):
        person.open_link(url)
        await world.quiet()
    nina.open_link(url)
    await world.quiet()

    assert "private" in outsider.chat.last.text and "blocked you" in petro.chat.last.text
    assert "full" in nina.chat.last.text and roster(hand(mum)) == ["M", "D", "I", "G"]


async def test_play_a_friend_waits_beside_a_game_against_the_computer(world):
    mum = world.tg.add_user("Mum")
    welcome = await world.say(mum, mum.chat, "/start")
    await world.tap(mum, welcome, "Play a friend")
    url = shared_link(hand(mum).button("Invite a friend").url).url
    await world.tap(mum, welcome, "Play the computer")

    await guest(world, url)
    await world.tap(mum, welcome, "Play a friend")

    assert roster(mum.chat.last) == ["Mum", "Dad"] and await world.row(3) is None
