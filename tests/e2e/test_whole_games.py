import asyncio
import itertools

import pytest

from durak_bot.sandbox import Fault, Limits
from simulation.players import cards, hand, has_button, is_asked, play_to_the_end, with_button
from tests.e2e.tabletop import ask_for_record, plain
from tests.sandbox.spec import Spec


@pytest.mark.parametrize("count", [2, 3, 4, 5, 6])
async def test_a_game_runs_from_the_command_to_the_naming_of_the_fool(world, count):
    group, people = await world.game(count)
    assert [len(cards(person)) for person in people] == [6] * count

    await world.play_out(people)

    game = (await world.table()).game
    assert game == await world.replayed()
    verdict = f"{people[game.fools[0]].name} is the durak!" if game.fools else "A draw"
    assert verdict in with_button(group, "Rematch").text


async def test_in_the_rematch_the_fool_defends_first(world):
    group, people = await world.game(3, "24")
    while True:
        await world.play_out(people)
        result = with_button(group, "Rematch")
        for person in people:
            await world.tap(person, result, "Rematch")
        if "draw" not in result.text:
            break

    fool = next(person for person in people if f"{person.name} is the durak" in result.text)
    assert "🛡 You" in plain(hand(fool))
    assert is_asked(people[people.index(fool) - 1])
    await world.play_out(people)


async def test_a_game_goes_on_after_a_restart(world):
    group, people = await world.game(3)
    for _ in range(8):
        await world.step(people)
    before = [cards(person) for person in people]

    await world.restart()
    await world.quiet()

    assert [cards(person) for person in people] == before
    await world.play_out(people)
    assert has_button(group.last, "Rematch")


async def test_first_time_users_open_and_play_a_game_by_buttons_alone(world):
    group, people = await world.family(3, started=False, privacy=True)
    for person, label in zip(people, ["New table", "Join", "Join"], strict=True):
        answer = await world.tap(person, group.last, label)
        person.open_link(answer.url)
        await world.quiet()
        assert "You're in" in person.chat.last.text

    await world.tap(people[0], group.last, "Deal")
    await world.play_out(people)

    assert has_button(group.last, "Rematch")
    assert [m for m in group.history if not m.from_bot and not m.service] == []


async def test_every_call_of_a_game_fits_the_bot_api(world):
    spec = Spec.load()
    _, people = await world.game(2)
    await world.tap(people[0], hand(people[0]), "Picture")
    await world.play_out(people)
    await ask_for_record(world, people[0])

    assert spec.problems(world.tg) == []
    assert world.tg.counts.of(status=400) == 0


async def test_play_never_waits_for_the_board(world):
    group, people = await world.family(4)
    lobby = await world.seat(group, people)
    world.tg.faults.add(Fault.hang(), chat=group, times=None)
    await people[0].tap(lobby, "Deal")

    await asyncio.gather(*(play_to_the_end(person, world.rng) for person in people))

    assert (await world.table()).game.is_over
    assert group.last is lobby


@pytest.mark.timeout(400)
@pytest.mark.long
async def test_a_brisk_game_within_telegrams_limits(idle_world):
    world, tg = idle_world, idle_world.tg
    tg.limits = Limits()
    await world.start(
        limit_chat_per_second=1, limit_group_per_minute=20, limit_overall_per_second=30
    )
    group, people = await world.family(4)
    greeting = group.last
    await world.seat(group, people)
    await people[0].tap(await group.until(lambda: with_button(group, "Deal")), "Deal")

    await world.play_out(people)
    await group.until(lambda: with_button(group, "Rematch"))

    assert tg.counts.of(status=429) == 0
    posted = [m for m in group.history if m.from_bot and m is not greeting]
    assert len(posted) == 3
    board_times = [version.at for version in posted[1].versions]
    assert min(b - a for a, b in itertools.pairwise(board_times)) >= 5
    # Play ran on while the board stood still.
    assert len(board_times) < len(await world.move_log()) / 3
