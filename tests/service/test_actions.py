import asyncio
import gc
import weakref
from dataclasses import replace

import pytest

from durak_bot.rules import parse_move
from durak_bot.service.actions import AlreadyDone
from durak_bot.service.playing import clocks
from durak_bot.service.requests import at_table
from durak_bot.store import outbox
from durak_bot.table.clock import Shown
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import GiveUp, Play
from durak_bot.table.venue import Venue
from tests.rules.book import position
from tests.service.club import DAD, IRA, MUM

GAME = position("8H 8D KC", "9H 6D 7C")


async def stored_replies(club):
    async with club.service.database.read() as connection:
        return [row.payload for row in await outbox.waiting(connection)]


@pytest.mark.parametrize("action_id", [7, "page 3, frame 1"])
async def test_an_action_that_is_sent_many_times_at_once_is_carried_out_once(club, action_id):
    await club.deal(MUM, DAD, game=GAME)

    tries = [club.play(MUM, move, action_id) for move in ("attack 8H", "attack 8D") * 3]
    results = await asyncio.gather(*tries, return_exceptions=True)

    assert sum(isinstance(result, AlreadyDone) for result in results) == 5
    assert len(await club.log()) == 1


async def test_a_refused_action_is_not_carried_out_when_it_comes_again(club):
    await club.deal(MUM, DAD, game=GAME)
    with pytest.raises(Refusal) as refused:
        await club.play(DAD, "beat 8H 9H", "early")
    await club.play(MUM, "attack 8H")

    with pytest.raises(AlreadyDone):
        await club.play(DAD, "beat 8H 9H", "early")
    assert refused.value.cause == Cause.STALE


async def test_what_a_front_end_stores_alongside_stands_or_falls_with_the_action(club):
    await club.deal(MUM, DAD, game=GAME)
    lead = at_table(MUM, Play(1, 1, 0, parse_move("attack 8H")))

    async def reply(connection, table):
        await outbox.add(connection, 1, str(table.game.table_cards), 0)

    async def reply_and_fail(connection, table):
        await reply(connection, table)
        raise RuntimeError

    with pytest.raises(RuntimeError):
        await club.perform(lead, 7, reply_and_fail)
    assert (await club.log(), await stored_replies(club)) == ([], [])

    await club.perform(lead, 7, reply)
    assert ([entry.update_id for entry in await club.log()], await stored_replies(club)) == (
        [7],
        ["(8H,)"],
    )


async def test_a_clock_runs_from_the_first_report_by_any_front_end(club):
    table = await club.deal(MUM, DAD, game=GAME)
    turn_id = table.players[0].turn.id
    for turn, late in ((turn_id, 10), (turn_id, 50), (turn_id - 1, 55)):
        await club.perform(clocks.report_shown({(1, 0): Shown(turn, club.now + late)}))

    for seconds, made in ((69, 0), (1, 1)):
        club.let_pass(seconds)
        await club.perform(clocks.check(1, club.now))
        assert len(await club.log()) == made


async def test_a_forfeit_counts_at_once_and_nothing_counts_twice(club):
    await club.deal(MUM, DAD, IRA, game=replace(position("AS", "6H 7D", "AH"), bout=9))
    await club.submit(IRA, GiveUp(1))
    assert await club.score(IRA) == (1, 1, 1)

    await club.play(MUM, "attack AS")
    await club.submit(DAD, GiveUp(1))
    async with club.running() as news:
        while (await club.table()).is_open:
            await news.get()

    async def save_again(work):
        await work.save(await work.table(1))

    await club.perform(save_again)
    assert [await club.score(actor) for actor in (MUM, DAD, IRA)] == [(1, 0, 0), *[(1, 1, 1)] * 2]


async def test_nobody_is_seated_in_a_company_while_they_hold_cards_in_the_same_group(club):
    await club.deal(DAD, IRA, venue=Venue(-1))

    with pytest.raises(Refusal) as refused:
        await club.deal(MUM, DAD, venue=Venue(-1))

    assert refused.value.cause == Cause.ONE_SEAT


async def test_an_action_is_freed_without_the_collector_whose_runs_pause_every_table(club):
    async def action(work):
        return weakref.ref(work)

    gc.disable()
    try:
        assert (await club.perform(action))() is None
    finally:
        gc.enable()
