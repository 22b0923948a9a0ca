"""Nothing tells the others whether a pass was a person's, or was made for them."""

import re
from dataclasses import replace
from itertools import chain

import pytest

from durak_bot.service.timing import Timing
from simulation.players import hand
from tests.e2e.steps import arrange, at_table, board, put

WITH_A_MATCH, WITHOUT = "6H 6D KC", "6H 10D KC"


def without_numbering(received):
    """Less what differs between any two moments: counters, and the time of day."""
    text = re.sub(r"'(frame|left)': [\d.]+", "", repr(received))
    return re.sub(r"<tg-time.*?</tg-time>", "", text)


@pytest.mark.parametrize("defence", ["7♥️", "Take"])
@pytest.mark.parametrize("words", ["", "anyone"])
async def test_an_opponent_and_a_watcher_receive_the_same_either_way(
    world, tg, clock, sit, defence, words
):
    world.bot.service.timing = Timing(throw_in=200)
    group, mum, dad, ira = await at_table(world, WITHOUT, "7H 9H JH", "6C QD")
    pages = [await sit(ira), await sit(tg.add_user("Guest"), board(group))]
    rules, messages, runs = {"throw_in": "anyone"} if words else {}, [], []

    def note(event, message):
        buttons = [(button.text, button.data) for button in message.buttons]
        messages.append((message.chat.id, event, message.html, buttons, message.photo))

    for chat in (group, dad.chat, ira.chat):
        chat.listen(note)

    for mums in (WITHOUT, WITH_A_MATCH, WITHOUT):  # the first only wears off a newcomer's tips
        await world.edit(lambda table: replace(table, deal=replace(table.deal, bouts=())))
        await arrange(world, mums, "7H 9H JH", "6C QD", rules=rules, after=["0 attack 6H"])
        await clock.settle()
        for page in pages:
            await page.ask({"type": "tables"})
            page.frames.clear()
        messages.clear()

        await put(world, dad, defence)
        await clock.run(1)
        assert (await world.table()).game.bout == 1
        if mums == WITH_A_MATCH:
            await put(world, mum, "Pass")
        await clock.run(40)
        await pages[0].until(lambda: pages[0].state["task"])
        await pages[0].play("pass")
        await clock.settle()
        assert (await world.table()).game.bout == 2

        for page in pages:
            await page.ask({"type": "tables"})
        frames = [[frame for frame in page.frames if frame["type"] == "state"] for page in pages]
        by_chat = sorted(messages, key=lambda message: message[0])
        assert all(frames) and {message[0] for message in by_chat} >= {group.id, dad.id}
        runs.append([without_numbering(each) for each in chain(by_chat, *frames)])

    assert runs[1] == runs[2]


async def test_whoever_is_passed_for_is_told_and_may_pass_sooner(world, clock):
    world.bot.service.timing = Timing()
    _, mum, dad = await at_table(world, WITHOUT, "7H 9H JH", after=["0 attack 6H", "1 beat 6H 7H"])
    assert "I will pass for you" in hand(mum).text and "👉" not in hand(mum).text

    await put(world, mum, "Pass")

    assert "Your lead" in hand(dad).text
