"""The real server's ways with polls."""

from durak_bot.sandbox import Fault, Limits
from simulation.players import hand
from tests.e2e.steps import DAD, MUM, at_table, played


async def test_a_poll_that_the_server_cut_to_one_update_does_not_count_as_all(world, clock):
    _, mum, dad = await at_table(world, MUM, DAD)
    await clock.settle()
    tg, source, table = world.tg, world.bot.source, await world.table()
    tg.limits = Limits(0, 3, 0, 0)
    # The open poll ends and its offset is repeated, with the sandbox's time all but standing.
    for _ in range(2):  # the first may still carry the last update's offset
        clock.jump(1)
        await source.catch_up(table)
    tg.advance(-3600)
    outage = tg.faults.add(Fault.hang(), method="getUpdates")
    clock.jump(61)
    clock.wake()
    await tg.until(lambda: outage.hits)
    dad.say(dad.chat, "/help")
    tap = mum.tap(hand(mum), "8♥️")
    outage.lift()

    assert (await tap).text == ""
    await clock.settle()
    assert await played(world) == ["0 attack 8H"]
    assert [len(call.result) for call in tg.calls if call.method == "getUpdates" and call.result][
        -2:
    ] == [1, 1]
