"""The overall limit, on an event loop whose time jumps ahead whenever it would wait."""

import asyncio

import pytest

from durak_bot.chat.sending import gate as gate_module
from durak_bot.chat.sending.budgets import Priority, now
from durak_bot.chat.sending.gate import Gate

pytestmark = [pytest.mark.looptime, pytest.mark.asyncio(loop_scope="function")]


def wait_at(gate, priority, due_at=0.0):
    gate.queue(ticket := gate.ticket(), priority, due_at)
    return ticket


async def order_of(calls, per_second=30):
    """These (priority, due time), in the order in which they get through, and when."""
    gate, order = Gate(per_second), []

    async def enter(call):
        permit = await wait_at(gate, *call)
        order.append((call, now()))
        permit.hand_back()

    await asyncio.gather(*map(enter, calls))
    return zip(*order, strict=True)


async def test_the_earliest_due_goes_first():
    order, _ = await order_of([(Priority.TURN, at) for at in (24, 0.1, 22, 0, 5)])
    assert [due_at for _, due_at in order] == [0, 0.1, 5, 22, 24]


async def test_a_call_comes_after_every_turn_however_long_it_has_waited():
    order, _ = await order_of(
        [(Priority.CALL, -1000), (Priority.BOARD, 60), *[(Priority.TURN, 0)] * 40]
    )
    assert [priority for priority, _ in order[-2:]] == [Priority.BOARD, Priority.CALL]


async def test_no_second_holds_more_than_the_rate():
    _, times = await order_of([(Priority.TURN, 0)] * 25, per_second=10)
    assert max(sum(start <= at < start + 0.999 for at in times) for start in times) == 10


@pytest.mark.parametrize(("game", "share"), [(Priority.TURN, 3), (Priority.BOARD, 10)])
@pytest.mark.parametrize("flood", [Priority.REPLY, Priority.LOBBY, Priority.MENU])
async def test_a_flood_gets_only_its_share_however_long_it_has_waited(flood, game, share):
    order, _ = await order_of([(flood, -1000)] * 50 + [(game, 0)] * 50)
    assert [priority for priority, _ in order[:30]].count(flood) == share


async def test_a_send_weighs_no_more_calls_when_thousands_wait(monkeypatch):
    weighed, urgency = [], gate_module.urgency
    monkeypatch.setattr(gate_module, "urgency", lambda *call: weighed.append(0) or urgency(*call))
    gate = Gate(30)
    tickets = [
        wait_at(gate, priority)
        for priority in (Priority.TURN, Priority.BOARD, Priority.REPLY) * 2000
    ]
    await tickets[0]
    assert len(weighed) == 2


async def test_a_cancelled_wait_does_not_block_the_gate():
    gate = Gate(100)
    first, second = (wait_at(gate, Priority.TURN, due_at) for due_at in (0, 1))
    first.cancel()
    assert (await second).counted_from > 0


async def test_a_permit_that_was_not_used_holds_nobody_up():
    gate, began = Gate(30), now()
    for ticket in [wait_at(gate, Priority.TURN) for _ in range(300)]:
        gate.refund(await ticket)
    assert now() - began < 0.1


async def test_calls_that_were_slow_to_set_off_do_not_leave_in_a_bunch():
    gate, painted, left = Gate(30), asyncio.Event(), []

    async def call():
        permit = await wait_at(gate, Priority.BOARD)
        passed_at = now()
        await painted.wait()
        await gate.renew(Priority.BOARD, passed_at)
        left.append(now())
        permit.hand_back()

    asyncio.get_running_loop().call_later(10, painted.set)
    await asyncio.gather(*(call() for _ in range(100)))
    assert min(later - at for at, later in zip(left, left[30:], strict=False)) >= 1
