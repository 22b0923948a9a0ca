import asyncio

import pytest

from durak_bot.computer import SearchUnavailable
from durak_bot.service import pruning
from durak_bot.service.coaching import puzzles
from durak_bot.store import schema
from simulation.players import hand, has_button, is_asked
from tests.e2e.coaches import ScriptedCoach
from tests.e2e.puzzling import make_move, move_keys, solve
from tests.e2e.steps import played, put
from tests.e2e.tabletop import labels, plain
from tests.e2e.test_coaching import alone, finished_game, reviewed

DAY = 24 * 3600


def today(world):
    return puzzles.today(world.bot.service.clock)


async def rows(world, table):
    async with world.bot.service.database.read() as connection:
        return list(await connection.execute(table.select()))


async def from_the_group(world, person, post):
    person.open_link((await world.tap(person, post, "Solve it")).url)
    await world.quiet()
    return person.chat.last


@pytest.fixture
def ann(world):
    return world.tg.add_user("Ann", started=True)


async def test_a_wrong_move_is_refuted_and_then_the_puzzle_is_solved(world, ann):
    page = await world.say(ann, ann.chat, "/puzzle")
    start = page.text
    assert start.startswith(f"🧩 Puzzle {today(world)} ·") and page.photo

    await make_move(world, ann, page, is_right=False)
    assert "and the win is gone. Play on" in page.text
    while keys := move_keys(page):
        await world.tap(ann, page, keys[0][0])
    assert "left as the durak" in page.text or "a draw" in page.text
    await world.tap(ann, page, "Try again")
    assert page.text == start

    await solve(world, ann, page)

    assert "🎉 Solved!" in page.text and len(ann.chat.bot_messages) == 1
    assert "solved ✓" in (await world.say(ann, ann.chat, "/puzzle")).text
    for table in (schema.tallies, schema.ratings, schema.levels, schema.tables):
        assert await rows(world, table) == []


async def test_being_shown_is_not_solving(world, ann):
    page = await world.say(ann, ann.chat, "/puzzle 1")
    await make_move(world, ann, page, is_right=False)
    while has_button(page, "Show me"):
        await world.tap(ann, page, "Show me")

    assert "That is the way" in page.text and labels(page) == ["Start again", "Close"]
    assert await rows(world, schema.solved_puzzles) == []


async def test_earlier_leads_past_those_that_are_solved(world, ann):
    await solve(world, ann, await world.say(ann, ann.chat, "/puzzle #2"))
    page = await world.say(ann, ann.chat, "/puzzle 3")
    await world.tap(ann, page, "Earlier puzzle")
    assert page.text.startswith("🧩 Puzzle 1 ·")


@pytest.mark.parametrize("words", ["0", "999999", "tomorrow", "9" * 30])
async def test_a_puzzle_that_is_not_out_yet_is_refused(world, ann, words):
    answer = await world.say(ann, ann.chat, f"/puzzle {words}")
    assert f"numbers 1 to {today(world)}." in answer.text


async def test_a_group_gets_one_picture_that_names_its_solvers_and_spoils_nothing(world):
    group, (mum, dad, ira) = await world.family(3)
    await solve(world, ira, await world.say(ira, ira.chat, "/puzzle"))
    await world.say(mum, group, "/puzzle")
    post = await world.say(dad, group, "/puzzle")
    photo, posts = post.photo, [m for m in group.messages if "🧩" in m.text]
    assert posts == [post] and "Ira" not in post.text

    await solve(world, dad, await from_the_group(world, dad, post))
    await from_the_group(world, mum, post)
    await group.until(lambda: post.text.endswith("Solved by Dad"))
    await from_the_group(world, ira, post)
    await group.until(lambda: post.text.endswith("Solved by Ira, Dad"))
    assert (post.photo, group.last) == (photo, post)

    await world.tap(dad, await world.say(dad, dad.chat, "/forgetme"), "Erase everything")
    await group.until(lambda: post.text.endswith("Solved by Ira"))
    for table in (schema.solved_puzzles, schema.puzzle_takers):
        assert dad.id not in [row.person_id for row in await rows(world, table)]


@pytest.mark.postgres_too
async def test_old_buttons_work_after_midnight_and_a_restart(world, clock):
    group, (mum,) = await world.family(1)
    post, number = await world.say(mum, group, "/puzzle"), today(world)
    page = await from_the_group(world, mum, post)
    await make_move(world, mum, page)
    clock.jump(DAY)
    await world.restart()

    await solve(world, mum, page)

    assert page.text.startswith(f"🧩 Puzzle {number} ·") and "Solved!" in page.text
    await group.until(lambda: post.text.endswith("Solved by Mum"))
    assert (await world.say(mum, group, "/puzzle")).text.startswith(f"🧩 Puzzle {number + 1} ·")
    clock.jump(7 * DAY)
    await pruning.prune(world.bot.service)
    assert await rows(world, schema.puzzle_takers) == await rows(world, schema.panels) == []
    assert (await from_the_group(world, mum, post)).text.startswith(f"🧩 Puzzle {number} ·")


async def test_a_search_that_hangs_or_dies_holds_up_no_game_and_gives_no_verdict(
    world, monkeypatch
):
    ann, dies = await alone(world, "6H AS", "7H 8H"), asyncio.Event()

    async def hang(_call):
        await dies.wait()
        raise SearchUnavailable

    page = await world.say(ann, ann.chat, "/puzzle")
    before = page.text
    with monkeypatch.context() as patch:
        patch.setattr(world.bot.service.thinker.aside, "run", hang)
        waiting = asyncio.ensure_future(ann.tap(page, move_keys(page)[0][0]))
        await ann.tap(next(m for m in ann.chat.messages if has_button(m, "✓ 6♥️")), "✓ 6♥️")
        assert "0 attack 6H" in await played(world)
        dies.set()
        assert (await waiting).text.endswith("Please try again.")
    await world.quiet()
    assert page.text == before
    assert "Solved!" in (await solve(world, ann, page)).text


async def test_a_likely_mistake_is_tried_again_without_showing_a_hidden_card(idle_world):
    world = idle_world
    world.thinker = ScriptedCoach()
    await world.start()
    _, mum, dad = await finished_game(world)
    review = await reviewed(world, mum)
    await world.tap(mum, review, "Next »")

    await world.tap(mum, review, "Try again")
    page = mum.chat.last
    assert "only likely" in page.text and "Dad:" not in page.text
    await world.tap(mum, page, "Show me")
    assert "✅ Better:" in plain(page)

    await world.say(dad, dad.chat, "/start")
    forged = await dad.tap_data(dad.chat.last, review.button("Try again").data)
    assert forged.text and "Another try" not in dad.chat.last.text


async def test_a_first_win_is_told_once_and_leads_to_the_next_level(world):
    ann = await alone(world, "AS", "7H 8H")
    await put(world, ann, "✓ A♠️")
    result = await ann.chat.until(lambda: has_button(ann.chat.last, "Rematch") and ann.chat.last)
    assert "Your first win against normal!" in result.text
    stats = plain(await world.say(ann, ann.chat, "/stats"))
    assert "easy 0–0 · ✓ normal 1–0 · strong 0–0 · hard 0–0 · master 0–0" in stats

    await world.tap(ann, result, "Next level: strong")

    await ann.chat.until(lambda: is_asked(ann))
    assert "Bot (strong)" in plain(hand(ann))
