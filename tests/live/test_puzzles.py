import re

import pytest
from playwright.async_api import expect

from durak_bot.coach import puzzle
from durak_bot.coach.exercises import Attempt, Exercise, play
from durak_bot.rules import MoveKind, format_cards
from durak_bot.service.coaching import puzzles
from tests.coach.test_puzzles import winning_moves
from tests.e2e.coaches import ScriptedCoach
from tests.e2e.steps import arrange
from tests.e2e.test_coaching import finished_game
from tests.live.test_app import at_home


async def make(phone, attempt, move):
    """One card, a take or a pass. Gives the attempt that the page then shows."""
    await expect(phone.page.locator('#game[aria-busy="false"]')).to_be_visible()
    if move.kind in (MoveKind.TAKE, MoveKind.PASS):
        await phone.tap(phone.action(move.kind))
    else:
        await phone.play(format_cards(move.played))
    return play(attempt, move)


async def solve(phone, attempt):
    while not attempt.is_over:
        attempt = await make(
            phone, attempt, min(winning_moves(attempt), key=lambda m: len(m.cards))
        )
    await expect(phone.page.locator("#prompt")).to_contain_text("Solved!")


@pytest.mark.long
async def test_a_puzzle_is_failed_retried_and_solved_from_the_home_screen(
    world, phones, monkeypatch
):
    monkeypatch.setattr(puzzles, "today", lambda _clock: 56)  # both sides take in it
    mum, phone = await at_home(world, phones)
    today = puzzle(puzzles.today(world.bot.service.clock))
    start, prompt = Attempt(Exercise.of_puzzle(today)), phone.page.locator("#prompt")

    await phone.tap(phone.action("puzzle"))
    await expect(phone.page.locator(".open [data-card]")).to_have_count(len(today.game.hands[1]))
    await make(
        phone, start, next(m for m in start.legal if m not in today.solutions and not m.cards[1:])
    )
    await expect(prompt).to_contain_text("the win is gone")
    await phone.tap(phone.action("try-again"))
    await expect(prompt).to_contain_text("Both hands are open")
    await solve(phone, start)

    assert "solved ✓" in (await world.say(mum, mum.chat, "/puzzle")).text
    await phone.tap(phone.action("home"))
    await expect(phone.action("puzzle")).to_be_visible()


async def test_a_mistake_is_tried_again_from_the_review(idle_world, live, phones):
    world = idle_world
    world.thinker = ScriptedCoach()
    await world.start(**live)
    _, mum, _ = await finished_game(world)
    phone = await phones.open(mum, reduced_motion="reduce")
    for name in ("review", "next", "retry-mistake"):
        await phone.tap(phone.action(name))

    await expect(phone.page.locator("#prompt")).to_contain_text("only likely")
    await expect(phone.page.locator(".open")).to_have_count(0)
    await phone.tap(phone.action("show-me"))
    await expect(phone.page.locator("#prompt")).to_contain_text("Better:")


async def test_a_first_win_offers_the_next_level(world, phones):
    _, phone = await at_home(world, phones)
    await phone.tap(phone.action("play-computer"))
    await expect(phone.hand).to_have_count(6)
    await arrange(world, "AS", "7H 8H")
    await phone.play("AS")

    await expect(phone.result).to_contain_text("first win against normal")
    await phone.tap(phone.action("ladder"))
    await expect(phone.page.locator('[data-seat="1"]')).to_have_attribute(
        "aria-label", re.compile("strong")
    )
