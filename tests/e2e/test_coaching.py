import re

import pytest

from durak_bot.service.coaching import reviews
from durak_bot.store import schema
from simulation.players import hand, has_button, is_asked, moves
from tests.e2e.coaches import ScriptedCoach
from tests.e2e.steps import DAD, MUM, at_table, give_up, played, put
from tests.e2e.tabletop import full_record, labels, plain, position, tap_data, tap_hand
from tests.e2e.world import eventually
from tests.rules.book import play


@pytest.fixture
async def coach(idle_world):
    idle_world.thinker = ScriptedCoach()
    await idle_world.start()
    return idle_world.thinker


async def alone(world, *hands, after=(), **user_options):
    """Somebody who holds the first of these hands against the computer."""
    ann = world.tg.add_user("Ann", started=True, **user_options)
    await world.say(ann, ann.chat, "/durak")
    await tap_data(world, ann, ann.chat.last, "deal:1:0")
    await ann.chat.until(lambda: is_asked(ann))
    await world.arrange(play(position(*hands), *after))
    return ann


async def finished_game(world):
    group, people = await world.game(2, "24")
    await world.play_out(people)
    return group, *people


async def reviewed(world, person, last_hand=None):
    before = person.chat.last
    await world.tap(person, last_hand or hand(person), "Review")
    await person.chat.until(lambda: person.chat.last is not before)
    await world.quiet()
    return person.chat.last


@pytest.mark.parametrize(
    ("language", "label", "advice"),
    [
        ("en", "Hint", "💡 Lead A♠️. It wins by force."),
        ("ru", "Подсказка", "💡 Ходите с Т♠️. Это выигрыш при любой игре соперника."),
    ],
)
async def test_a_hint_names_the_move_and_why_and_plays_nothing(world, language, label, advice):
    ann = await alone(world, "6H AS", "7H", language=language)
    before = await played(world)

    answer = await tap_hand(world, ann, label)

    assert (answer.text, answer.show_alert) == (advice, True)
    assert await played(world) == before


async def test_there_is_no_hint_where_another_person_plays(world):
    _, mum, _ = await at_table(world, MUM, DAD)
    assert not has_button(hand(mum), "Hint")
    answer = await tap_data(world, mum, hand(mum), "hint:1")
    assert answer.text.startswith("Hints are for games against the computer alone.")


async def test_a_move_does_not_wait_for_a_hint_which_is_then_out_of_date(idle_world, coach):
    ann = await alone(idle_world, MUM, DAD)
    coach.may_answer.clear()
    asking = ann.tap(hand(ann), "Hint")

    assert not (await ann.tap(hand(ann), "Hint")).text
    assert len(coach.asked) == 1
    assert not (await ann.tap(hand(ann), "✓ Q♥️")).text
    assert "0 attack QH" in await played(idle_world)
    coach.may_answer.set()
    assert (await asking).text == "The table has changed. Have another look."


async def test_a_hint_that_cannot_be_searched_for_is_not_guessed(idle_world, coach):
    ann = await alone(idle_world, MUM, DAD)
    coach.is_dead = True
    assert (await put(idle_world, ann, "Hint")).endswith("Please try again.")


async def test_a_replay_pages_through_every_bout_in_one_message(world):
    _, mum, _ = await finished_game(world)
    count = len(await played(world))
    await tap_hand(world, mum, "Replay")
    replay, pages = mum.chat.last, {}
    while replay.text not in pages:
        pages[replay.text] = replay.photo
        await world.tap(mum, replay, "▶️")

    assert mum.chat.last is replay
    headings = [text.partition(" · ")[0] for text in pages]
    assert headings == [f"🎞 Bout {n} of {len(pages)}" for n in range(1, len(pages) + 1)]
    assert len(set(pages.values())) == len(pages)
    assert len(re.findall(r"(?:Mum|Dad) (?:led|beat|threw|takes)", "".join(pages))) == count
    await world.tap(mum, replay, "⏭")
    assert "the durak!" in replay.text or "A draw" in replay.text


@pytest.mark.parametrize("data", ["replay:1", "review:1", "record:1"])
async def test_only_its_players_look_back_on_a_game_and_only_once_it_is_over(world, data):
    group, people = await world.game(2, "24")
    mum, eve = people[0], world.tg.add_user("Eve", started=True)
    greeting = await world.say(eve, eve.chat, "/start")

    assert "once the game is over" in (await tap_data(world, mum, hand(mum), data)).text
    await world.play_out(people)
    assert "not playing at this table" in (await tap_data(world, eve, greeting, data)).text
    assert "in private" in (await tap_data(world, mum, group.last, data)).text
    assert eve.chat.last is greeting


async def test_a_game_given_up_at_once_has_a_replay_and_nothing_to_review(world):
    ann = world.tg.add_user("Ann", started=True)
    await world.tap(ann, await world.say(ann, ann.chat, "/durak 24"), "Deal")
    await give_up(world, ann, ann.chat)
    page = await reviewed(world, ann)
    assert page.photo and page.text.startswith("🔎 There is nothing to review")
    await world.tap(ann, page, "Replay")
    assert "Bout 1 of 1" in page.text and "You gave up" in page.text


async def test_a_review_shows_each_mistake_and_says_whether_it_is_proved(idle_world, coach):
    _, mum, _ = await finished_game(idle_world)

    page = await reviewed(idle_world, mum)

    assert plain(page).startswith("🔎 A proved mistake in bout 1 · 1 of 2")
    assert "❌ You " in page.text and "It wins by force." in page.text and page.photo
    await idle_world.tap(mum, page, "Next »")
    assert plain(page).startswith("🔎 A likely mistake") and "not certain" in page.text
    await idle_world.tap(mum, page, "Replay")
    assert page.text.startswith("🎞 Bout ")


async def test_a_review_is_made_once_and_kept_across_a_restart(idle_world, coach):
    _, mum, _ = await finished_game(idle_world)
    last_hand = hand(mum)
    first = await reviewed(idle_world, mum)
    await idle_world.restart()

    again = await reviewed(idle_world, mum, last_hand)

    assert (again.text, again.photo, len(coach.asked)) == (first.text, first.photo, 1)


async def test_a_review_under_way_holds_up_nothing_and_is_not_begun_twice(idle_world, coach):
    _, mum, _ = await finished_game(idle_world)
    coach.may_answer.clear()

    assert (await put(idle_world, mum, "Review")).startswith("Going through your moves.")
    assert (await put(idle_world, mum, "Review")).startswith("Your review is on its way.")
    assert (await put(idle_world, mum, "Rematch")).startswith("You're in")
    coach.may_answer.set()
    await mum.chat.until(lambda: "🔎" in mum.chat.last.text)
    assert len(coach.asked) == 1


async def test_a_search_that_dies_says_so_and_costs_nothing(idle_world, coach, monkeypatch):
    monkeypatch.setattr(reviews, "REVIEWS_A_DAY", 1)
    _, mum, _ = await finished_game(idle_world)
    coach.is_dead = True
    apology = await reviewed(idle_world, mum)
    assert (apology.text.endswith("try again."), labels(apology)) == (True, ["Review", "Close"])

    coach.is_dead = False
    assert "A proved mistake" in (await reviewed(idle_world, mum, apology)).text


async def test_new_reviews_are_limited_for_each_person(idle_world, coach, monkeypatch):
    monkeypatch.setattr(reviews, "REVIEWS_A_DAY", 1)
    world = idle_world
    _, mum, dad = await finished_game(world)
    first_hand = hand(mum)
    await world.tap(mum, await reviewed(world, mum), "Close")
    for person in (mum, dad):
        await put(world, person, "Rematch")
    await world.play_out([mum, dad])

    assert "which is the limit" in await put(world, mum, "Review")
    assert "🔎" in (await reviewed(world, mum, first_hand)).text
    assert "🔎" in (await reviewed(world, dad)).text


async def test_nobody_is_blamed_for_what_the_computer_played(idle_world, coach):
    ann = idle_world.tg.add_user("Ann", started=True)
    await idle_world.tap(ann, await idle_world.say(ann, ann.chat, "/durak 24"), "Deal")
    await give_up(idle_world, ann, ann.chat)

    await reviewed(idle_world, ann)

    ((record, _, skipped),) = coach.asked
    assert skipped == set(range(1, len(record.moves) + 1))


async def test_an_erasure_takes_the_reviews_and_one_under_way_is_not_sent(idle_world, coach):
    world = idle_world
    _, mum, dad = await finished_game(world)
    await reviewed(world, dad)
    coach.may_answer.clear()
    await put(world, mum, "Review")
    for person in (mum, dad):
        await world.tap(person, await world.say(person, person.chat, "/forgetme"), "Erase")
    coach.may_answer.set()

    async def rows(table):
        async with world.bot.service.database.read() as connection:
            return (await connection.execute(table.select())).all()

    async def no_job_is_left():
        return not await rows(schema.jobs)

    await eventually(no_job_is_left)
    await world.quiet()
    assert await rows(schema.reviews) == []
    assert mum.chat.last.text.startswith("Done.")


@pytest.mark.parametrize(
    ("cards", "told"), [("6C", "an epaulette: 6♣️"), ("6C 6D", "both epaulettes: 6♦️ 6♣️")]
)
async def test_epaulettes_are_told_and_counted(world, cards, told):
    group, (mum, dad) = await world.game(2)
    await world.arrange(play(position(cards, "7H 8H 9H"), f"0 attack {cards}"))
    await tap_hand(world, dad, labels(hand(dad), "danger")[0])

    assert f"🎖 Dad wears {told}" in group.last.text
    assert f"🎖 You wear {told}" in hand(dad).text
    assert "With epaulettes: 1" in await full_record(world, dad, dad.chat)
    assert "epaulettes" not in (await world.say(mum, mum.chat, "/stats")).text


async def test_the_real_coach_finds_the_fault_in_a_game_played_with_the_dearest_cards(world):
    _, people = await world.game(2)
    while asked := next(filter(is_asked, people), None):
        buttons = [b for b in moves(hand(asked)) if b.style == "success"] or moves(hand(asked))
        await world.tap(asked, hand(asked), buttons[-1])

    assert " mistake in bout " in plain(await reviewed(world, people[0]))
