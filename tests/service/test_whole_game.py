"""The service is all that a front end needs."""

import subprocess
import sys
from pathlib import Path
from random import Random

from durak_bot.computer import choose_move
from durak_bot.service.coaching import records
from durak_bot.service.feed import Change
from durak_bot.table.requests import Rematch
from tests.service.club import DAD, MUM, until


async def test_two_people_with_no_group_play_a_game_with_a_timeout_and_then_a_rematch(club):
    actors = MUM, DAD
    async with club.running() as news:
        table = await club.deal(*actors)
        sleeper = table.game.attacker
        await club.show_turns(table)

        club.let_pass(60)
        table = (await until(news, lambda item: isinstance(item, Change) and item.moves)).table
        assert (table.deal.events[-1].seat, table.deal.events[-1].timed_out) == (sleeper, True)

        while table.is_open:
            position = table.game.waiting_for[0]
            seen = club.service.view(table, table.seats[position]).game
            assert set(seen.hand) == table.game.hands[position]
            move = choose_move(seen, "normal", Random(0))
            table = await club.play(actors[position], move, f"move {table.deal.move_count}")

    (fool,) = table.outcome.fools
    assert table.venue is None and table.outcome.going_out == ((1 - fool,),)
    assert (
        await records.past_game(club.service, table.id, MUM.person.id)
    ).record.replay() == table.game
    assert [await club.score(actors[seat]) for seat in (fool, 1 - fool)] == [(1, 1, 0), (1, 0, 0)]

    for actor in actors:
        again = await club.submit(actor, Rematch(table.id))
    assert (again.rematch_of, again.game.defender) == (table.id, fool)


def test_that_game_needs_neither_the_chat_nor_the_sandbox():
    script = f"import sys, tests.service.{Path(__file__).stem}; print(*sys.modules)"
    command, root = [sys.executable, "-c", script], Path(__file__).parents[2]
    loaded = set(subprocess.check_output(command, cwd=root, text=True).split())

    assert "durak_bot.service.actions" in loaded
    assert loaded.isdisjoint({"durak_bot.chat", "durak_bot.sandbox", "telegram"})
