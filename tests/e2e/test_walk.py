import os
import time
from collections import Counter
from datetime import UTC, datetime

import pytest
from sqlalchemy import select

from durak_bot.chat.context import Context
from durak_bot.live.server import LiveServer
from durak_bot.sandbox.links import shared_link
from durak_bot.service import agenda
from durak_bot.service.agenda import State
from durak_bot.service.coaching.reviews import MakeReview
from durak_bot.store import schema, tables, tournaments
from durak_bot.table.refusals import Cause
from simulation.players import hand, with_button
from tests.e2e.coaches import ScriptedCoach
from tests.e2e.rare_screens import reach_rare_screens
from tests.e2e.walk import Walk, has_way_on, page_offers, shown, twins, untold_turns
from tests.e2e.world import eventually
from tests.live.conftest import live, session, sit  # noqa: F401

SEED = int(os.environ.get("WALK_SEED", "1"))
FEWEST_STEPS, MOST_STEPS = int(os.environ.get("WALK_STEPS", "300")), 4000
MOST_USED = {"m", "deal", "menu", "computer", "close", "rule", "lesson", "join"}
# These lie beyond the table whose button it is: the owner's word, and the person's other seats.
FROM_ELSEWHERE = {
    *(Cause.BANNED, Cause.GROUP_BANNED, Cause.MAINTENANCE, Cause.ADMINS_OPEN),
    *(Cause.ONE_SEAT, Cause.IN_TOURNAMENT, Cause.ONE_STRANGER, Cause.ONE_PRIVATE_GAME),
}
# The day and the hour decide which buttons there are, and so where a seed leads.
BEGINNING = datetime(2100, 3, 9, 12, tzinfo=UTC).timestamp()

pytestmark = pytest.mark.timeout(600)


def unforeseeable(verb):
    """Rematch asks for a seat at the next table, whose host may have removed the person."""
    return FROM_ELSEWHERE | ({Cause.BARRED} if verb == "rematch" else set())


@pytest.fixture
def settings():
    return {}


@pytest.fixture
def owner(tg):
    return tg.add_user("Owner", started=True)


@pytest.fixture
async def world(idle_world, settings, owner, live):  # noqa: F811
    idle_world.tuning.taps_per_second = idle_world.tuning.commands_per_second = 10**6
    idle_world.tg.inline_mode = True
    ahead = BEGINNING - time.time()
    idle_world.tg.advance(ahead)
    idle_world.now = lambda: time.time() + ahead
    idle_world.thinker = ScriptedCoach()
    await idle_world.start(owner_ids=frozenset([owner.id]), **live, **settings)
    return idle_world


@pytest.fixture
async def walk(world, owner):
    family, people = await world.family(4)
    work = world.tg.add_group("Work", people[:3])
    work.add_bot(people[0])
    people[3].join(work)
    await world.quiet()
    walk = Walk(world, SEED, [family, work], people, owner)
    with world.bot.service.feed.followed_by(walk.note_change):
        yield walk


@pytest.fixture
def refused(monkeypatch):
    """The cause of each refusal, in the chat or on a page."""
    causes = []

    def noting(original):
        return lambda *arguments: (causes.append(arguments[-1].cause), original(*arguments))[1]

    monkeypatch.setattr(Context, "refuse", noting(Context.refuse))
    monkeypatch.setattr(LiveServer, "_text", noting(LiveServer._text))
    return causes


async def crowd_the_evening(world, walk):
    """Beside the slow game: an invitation, a sign-up, a quick game and a search."""
    (family, _), (mum, dad, ira, _) = walk.groups, walk.people
    await world.tap(mum, await world.say(mum, mum.chat, "/start"), "Play a friend")
    dad.open_link(shared_link(hand(mum).button("Invite a friend").url).url)
    await world.say(dad, family, "/tournament")
    await world.tap(dad, await world.seat(family, [dad, ira]), "Deal")
    await world.tap(mum, await world.say(mum, mum.chat, "/start"), "Find an opponent")
    await world.tap(mum, mum.chat.last, "Transfer")
    mums, dads = [await agenda.of(world.bot.service, person.id) for person in (mum, dad)]
    assert {table.pace.is_long for table in dads.tables if table.game} == {True, False}
    assert dads.tournaments and any(table.takes_guests for table in dads.tables)
    assert State.SEARCH in [entry.state for entry in mums.entries]


async def use_a_page(walk, person, sit, refused):  # noqa: F811
    """Open one, put it away, or use what it offers. True for the last."""
    if (page := walk.pages.get(person)) is None:
        if message := with_button(person.chat, "Open table"):
            page = await sit(person, message)
            if page.state:
                walk.pages[person] = page
        return False
    try:
        request = await pick_on_page(walk, person, page)
        if request:
            await page.ask(request)
    except ConnectionResetError:
        # The round that closes the pages of the banned keeps real time, and can come at any step.
        await page.until(lambda: page.is_closed)
        assert "/ban" in walk.tried and page.farewell["retry"] is False
        return False
    if request:
        assert set(refused) <= unforeseeable(request["type"]), request
    return bool(request)


async def pick_on_page(walk, person, page):
    if not page.is_closed:
        await page.ask({"type": "tables"})  # by the answer, it has all that was sent before
    is_unseated = any(frame["type"] == "unseated" for frame in page.frames)
    if page.is_closed or is_unseated or walk.rng.random() < 0.15:
        del walk.pages[person]
        await page.socket.close()
        return None
    has_menu = not page.state["lobby"] and page.state["you"] is not None
    questions = (await page.ask({"type": "foresee"}))["questions"] if has_menu else {}
    offers = page_offers(page.state, questions)
    return walk.rng.choice(offers) if offers else None


async def still_open(world):
    """The status of each table, and each tournament."""
    async with world.bot.service.database.read() as connection:
        due = await tournaments.next_due(connection, 100)
        going_on = [await tournaments.find(connection, due_id) for due_id, _ in due]
        return list(Counter(await tables.count_open(connection)).elements()), going_on


@pytest.mark.postgres_too
@pytest.mark.long
async def test_a_random_walk_meets_no_error_no_silence_no_dead_end_and_no_stuck_table(
    world,
    clock,
    walk,
    sit,  # noqa: F811
    refused,
):
    async def every_turn_is_told():
        return not await untold_turns(walk)

    world.bot.live.limits.reload, on_pages = 0, 0
    world.bot.live.limits.message_burst = 10**6
    chats = [*walk.groups, *(person.chat for person in walk.people)]
    await reach_rare_screens(world, clock, walk)
    await crowd_the_evening(world, walk)
    for step in range(MOST_STEPS):
        if step >= FEWEST_STEPS and not walk.untried and on_pages > 10:
            break
        (person, chat), luck = walk.pick_chat(), walk.rng.random()
        refused.clear()
        if luck > 0.8:
            on_pages += await use_a_page(walk, person, sit, refused)
        elif luck < 0.25:
            before = shown(chat)
            name = await walk.command(person, chat)
            assert shown(chat) != before, f"step {step}: {name} got no answer"
        elif luck < 0.33:
            await walk.tap(person, *walk.pick_old_button(chat))
        elif luck < 0.36:
            await clock.run(31, 31)
        elif luck < 0.40:
            before = shown(walk.owner.chat)
            text = await walk.owner_command()
            assert shown(walk.owner.chat) != before, f"step {step}: {text} got no answer"
        elif picked := walk.pick_button(chat):
            is_fresh = chat.last is picked[0] and walk.is_current(picked[0])
            is_fresh &= chat is person.chat and person not in walk.pages
            await walk.tap(person, *picked)
            only_explains = picked[1].data.startswith("w:") or picked[1].text.startswith("🚫")
            if is_fresh and not only_explains:
                verb = picked[1].data.partition(":")[0]
                assert set(refused) <= unforeseeable(verb), f"step {step}: {picked}"
        await clock.settle()
        walk.note_new_messages()
        await eventually(every_turn_is_told, 10)
        assert [twin for chat in chats for twin in twins(chat)] == [], f"step {step}"
        assert [chat.last for chat in chats if not has_way_on(chat)] == [], f"step {step}"
    assert walk.untried == set() and on_pages > 10
    assert world.tg.counts.of("sendMessage", status=400) == 0

    begun = {tournament.id for tournament in (await still_open(world))[1]}

    async def unended():
        """A weekly tournament that these leaps miss is followed by the next, for ever."""
        statuses, going_on = await still_open(world)
        return statuses + [t for t in going_on if t.id in begun or not t.plan.weekly]

    for _ in range(200):
        if await unended():
            await clock.run(8 * 24 * 3600)
    assert await unended() == []


def place_of(key, message):
    """Its row from the bottom, which is where a chat holds a keyboard, and its place across."""
    row = next(row for row in message.keyboard if key in row)
    return len(message.keyboard) - message.keyboard.index(row), (row.index(key) + 0.5) / len(row)


def key_at(place, message):
    from_bottom, across = place
    if message is None or from_bottom > len(message.keyboard):
        return None
    row = message.keyboard[-from_bottom]
    return row[int(across * len(row))]


@pytest.mark.parametrize("settings", [{"double_tap_seconds": 0.5}])
@pytest.mark.long
async def test_a_second_tap_on_the_same_spot_does_nothing_on_any_screen(world, clock, walk):
    tries, first_verbs = 0, set()

    def skipped():
        return (
            world.bot.metrics.registry.get_sample_value(
                "durak_updates_total", {"outcome": "double_tap"}
            )
            or 0
        )

    def let_pass(seconds):
        clock.jump(seconds)
        clock.wake()
        world.tg.advance(seconds)

    async def no_review_is_awaited():
        async with world.bot.service.database.read() as connection:
            return MakeReview.kind not in list(await connection.scalars(select(schema.jobs.c.kind)))

    while tries < 200 or not first_verbs >= MOST_USED:
        person, chat = walk.pick_chat()
        let_pass(1)
        await clock.settle()
        if not chat.last.buttons or walk.rng.random() < 0.15:
            await walk.command(person, chat)
        elif picked := walk.pick_button(chat, newest=1):
            place = place_of(picked[1], picked[0])
            await walk.tap(person, *picked)
            assert skipped() == tries
            await eventually(no_review_is_awaited)  # or it would seem to answer the second tap
            await clock.settle()
            message, second = chat.last, key_at(place, chat.last)
            if second and second.data:
                let_pass(walk.rng.uniform(0.2, 0.4))
                await clock.settle()
                before = [shown(g) for g in (chat, *walk.groups)]
                await walk.tap(person, message, second)
                assert skipped() == tries + 1, (picked, message, second)
                assert [shown(g) for g in (chat, *walk.groups)] == before
                tries += 1
                first_verbs.add(picked[1].data.partition(":")[0])
        await clock.settle()
