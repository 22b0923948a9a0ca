"""Inline challenges, in a chat that the bot is not in."""

import asyncio

import pytest

from durak_bot.service import agenda
from durak_bot.service.admin import bans
from simulation.harness import NO_LIMITS, BotProcess
from simulation.players import cards, has_button, is_asked, play_to_the_end, with_button
from tests.e2e.tabletop import lose, whole_database
from tests.e2e.test_workers import workers
from tests.table.tables import NAMES

CLASSIC, SEVERAL = 0, -1


@pytest.fixture
def tg(tg):
    tg.inline_mode = True
    return tg


async def posted(world, count=2, words="", kind=CLASSIC):
    """The first person's challenge, and the people of its chat."""
    people = [
        world.tg.add_user(f"{NAMES[n % 5]}{n // 5 or ''}", started=True) for n in range(count)
    ]
    for person in people:
        await world.say(person, person.chat, "/start")
    chat = world.tg.add_group("Friends", people)
    return people[0].send_inline(chat, (await people[0].query(words))[kind]), people


@pytest.mark.long
@pytest.mark.postgres_too
@pytest.mark.parametrize("count", [2, 4])
async def test_a_challenge_and_its_rematch_are_played_through_a_kill(world, tmp_path, count):
    message, people = await posted(world, count, "24", CLASSIC if count == 2 else SEVERAL)
    await world.stop()
    settings = {"database_url": world.database_url, "turn_seconds": 3600, **NO_LIMITS}
    async with BotProcess(world.tg, tmp_path, **settings) as process:
        for person in people[1:]:
            await person.tap(message, "Join")
        if count > 2:
            await world.tg.until(lambda: has_button(message, "Deal"))
            assert "host" in (await people[1].tap(message, "Deal")).text
            await people[0].tap(message, "Deal")
        await process.kill()
    await world.start()

    for is_rematch in (False, True):
        await world.tg.until(lambda: "Playing now" in message.text and any(map(is_asked, people)))
        await world.quiet()
        (table,) = (await agenda.of(world.bot.service, people[0].id)).tables
        assert table.rules.deck_size == 24 and len(table.seats) == count
        await asyncio.gather(*(play_to_the_end(person, world.rng) for person in people))
        await world.tg.until(lambda: has_button(message, "Rematch"))
        table = await world.table(table.id)
        assert table.game.fools or "A draw" in message.text
        for fool in table.game.fools:
            assert f"{table.seats[fool].person.name} is the durak" in message.text
        for person in () if is_rematch else people:
            await world.tap(person, message, "Rematch")
    assert "series of 2" in message.text and len(message.versions) < 10 + 2 * count


@pytest.mark.postgres_only
async def test_ten_taps_at_once_on_two_workers_open_one_table(tg, postgres_url):
    async with workers(tg, postgres_url) as (world, _):
        message, (_, *others) = await posted(world, 11)

        answers = await asyncio.gather(*(other.tap(message, "Join").wait() for other in others))

        assert sum("Somebody was quicker" in answer.text for answer in answers) == 9
        assert (await world.table()).game and await world.row(2) is None


async def test_ten_taps_at_once_seat_one(world):
    message, (_, *others) = await posted(world, 11)
    answers = await asyncio.gather(*(other.tap(message, "Join").wait() for other in others))
    assert sum("Somebody was quicker" in answer.text for answer in answers) == 9
    assert len((await world.table()).seats) == 2 and await world.row(2) is None


async def test_typing_offers_four_games_reads_the_words_of_durak_and_stores_nothing(world, tg):
    mum = tg.add_user("<b>Mum</b>")

    assert len(usual := await mum.query()) == 4 and await mum.query("tran?") != []
    assert "<b>Mum</b> challenges you" in usual[0].content.text
    assert "24 cards" in (await mum.query("blah 24 transfer tr"))[0].description
    stored = await whole_database(world)
    assert "Mum" not in stored and str(mum.id) not in stored


async def test_a_newcomer_is_led_through_start_with_the_seat_held(world, tg):
    message, (mum, _) = await posted(world)
    sam = tg.add_user("Sam")
    sam.join(message.chat)

    sam.open_link((await world.tap(sam, message, "Join")).url)
    await world.quiet()

    assert len(cards(sam)) == len(cards(mum)) == 6


@pytest.mark.parametrize(
    ("trouble", "told"),
    [
        ("own", "your own challenge"),
        ("forwarded", "A forwarded challenge"),
        ("old", "no longer open"),
        ("forged", "I don't know this challenge"),
        ("banned host", "no longer open"),
        ("banned guest", "has blocked you"),
    ],
)
async def test_a_challenge_that_cannot_be_taken_up_says_why_and_opens_nothing(
    world, clock, trouble, told
):
    message, (mum, dad) = await posted(world)
    data = message.button("Join").data
    if trouble == "old":
        await clock.run(8 * 24 * 3600)
    elif trouble == "forged":
        data = data.replace(str(mum.id), str(mum.id + 7))
    elif trouble == "forwarded":
        message = await world.say(dad, dad.chat, "/help")
    elif trouble.startswith("banned"):
        await world.bot.service.perform(bans.ban((mum if "host" in trouble else dad).id))

    answer = await (mum if trouble == "own" else dad).tap_data(message, data)

    assert told in answer.text and await world.row() is None


@pytest.mark.parametrize("trouble", ["long ago", "busy"])
async def test_a_host_who_may_not_be_there_is_asked_before_the_deal(world, clock, trouble):
    message, (mum, dad, ira) = await posted(world, 3)
    if trouble == "busy":
        first = mum.send_inline(message.chat, (await mum.query())[CLASSIC])
        await world.tap(ira, first, "Join")
    else:
        await clock.run(600)
    table_id = 1 + (trouble == "busy")

    await world.tap(dad, message, "Join")

    asked = await mum.chat.until(lambda: with_button(mum.chat, "Not now"))
    assert "Dad has taken up your challenge" in asked.text
    assert (await world.table(table_id)).game is None
    await world.tap(mum, asked, "Join")
    assert (await world.table(table_id)).game


async def test_a_host_who_has_blocked_the_bot_is_not_dealt_in(world):
    message, (mum, dad) = await posted(world)
    mum.block()
    await world.quiet()

    await world.tap(dad, message, "Join")

    assert (await world.table()).game is None and "Mum" in message.text
    assert (await world.tap(mum, message, "Join")).url


async def test_a_game_goes_on_when_its_message_is_deleted(world):
    message, people = await posted(world)
    await world.tap(people[1], message, "Join")
    people[0].delete(message)

    await lose(world, people, people[0])
    for person in people:
        await world.tap(person, with_button(person.chat, "Rematch"), "Rematch")

    assert (await world.table(2)).game


async def test_somebody_whom_allowed_chats_keeps_out_is_offered_nothing_and_not_seated(world, tg):
    message, (mum, dad) = await posted(world)
    await world.restart(allowed_chats=frozenset([mum.id]))

    assert await dad.query() == [] and await mum.query() != []
    assert (await world.tap(dad, message, "Join")).text and await world.row() is None


async def test_a_friend_is_asked_again_in_one_message_and_can_turn_that_off(world):
    message, (mum, dad) = await posted(world)
    await world.tap(dad, message, "Join")
    await lose(world, [mum, dad], dad)
    await world.tap(mum, await world.say(mum, mum.chat, "/start"), "Play a friend")
    assert with_button(mum.chat, "Challenge in any chat") and with_button(
        mum.chat, "Invite a friend"
    )
    friends, before = with_button(mum.chat, "Dad"), len(dad.chat.bot_messages)
    key = friends.button("Dad")

    for _ in range(2):
        await world.tap(mum, friends, key)

    await dad.chat.until(lambda: has_button(dad.chat.last, "Never ask me"))
    assert len(dad.chat.bot_messages) == before + 1 and "Mum" in dad.chat.last.text
    assert not any("Dad is at your table" in message.text for message in mum.chat.bot_messages)
    await world.tap(dad, dad.chat.last, "Never ask me")
    await mum.chat.until(lambda: mum.chat.last.text == "Dad can't play now.")
    assert len((await world.table(2)).seats) == 1
    assert "can't ask them" in (await world.tap(mum, friends, key)).text


async def test_words_after_deal_cut_the_deck_and_stay_text(world):
    group, people = await world.family(2)
    lobby = await world.seat(group, people)
    deal = f"/deal@{world.tg.bot_username}"
    assert (await world.table()).shuffle.seal in lobby.text

    assert "at most 64" in (await world.say(people[0], group, f"{deal} {'x' * 65}")).text
    await world.say(people[0], group, f"{deal} <b>lucky</b>")
    await world.play_out(people)
    await world.tap(people[1], with_button(people[1].chat, "Replay"), "Replay")
    await world.tap(people[1], people[1].chat.last, "Fair deal")

    told = people[1].chat.last.text
    assert "Cut: <b>lucky</b>" in told and (await world.table()).shuffle.secret in told
    assert "The usual number is" in told


async def test_a_challenger_who_never_started_the_bot_is_told_to_join(world, tg):
    message, (mum, _) = await posted(world)
    sam = tg.add_user("Sam")
    sam.join(message.chat)
    message = sam.send_inline(message.chat, (await sam.query())[CLASSIC])

    await world.tap(mum, message, "Join")

    assert all("whoever sent it" in each.text for each in (message, mum.chat.last))
    assert "Durak · 1 of 2 seats" in mum.chat.last.text
    sam.open_link((await world.tap(sam, message, "Join")).url)
    await world.quiet()
    assert len(cards(sam)) == 6


async def test_a_busy_host_still_hosts_a_table_for_several(world):
    message, (mum, dad, ira) = await posted(world, 3)
    await world.tap(dad, message, "Join")

    await world.tap(ira, mum.send_inline(message.chat, (await mum.query())[SEVERAL]), "Join")

    assert (await world.table(2)).host.person.id == mum.id
