import asyncio
import math
import time
from itertools import pairwise
from types import SimpleNamespace

import pytest

from durak_bot.chat.sending.budgets import ChatBudget, Gate, Kind, Rates, Window, urgency


def spend_greedily(budget, kinds, seconds):
    """The times and kinds of the calls of a chat that always has each of `kinds` waiting."""
    now, calls = 0.0, []
    while True:
        kind = min(kinds, key=lambda kind: max(now, budget.opens_at(kind)))
        if (now := max(now, budget.opens_at(kind))) >= seconds:
            return calls
        budget.spend(kind, now)
        calls.append((now, kind))


def due(at):
    return SimpleNamespace(urgency=lambda now: -at)


def busiest(times, seconds):
    return max(sum(start <= at < start + seconds for at in times) for start in times)


def test_a_group_never_gets_more_than_its_calls_in_any_minute():
    times = [at for at, _ in spend_greedily(ChatBudget(Rates(), True), [Kind.LOBBY], 300)]
    assert busiest(times, 60) == 20
    assert busiest(times, 1) == 1


def test_boards_share_twelve_calls_a_minute_evenly():
    calls = spend_greedily(ChatBudget(Rates(), True), [Kind.BOARD, Kind.NEW_BOARD], 300)
    assert {later - earlier for (earlier, _), (later, _) in pairwise(calls)} == {5}


def test_a_flood_of_replies_leaves_half_the_minute_to_the_game():
    budget = ChatBudget(Rates(), True)
    assert len(spend_greedily(budget, [Kind.REPLY], 59)) == 10
    assert budget.opens_at(Kind.RESULT) == 10


def test_a_private_chat_has_no_limit_a_minute():
    assert len(spend_greedily(ChatBudget(Rates(), False), [Kind.REPLY], 60)) == 60


def test_a_turn_may_use_a_chats_short_burst_and_then_keeps_its_rate():
    calls = spend_greedily(ChatBudget(Rates(), False), [Kind.TURN], 3)
    assert [at for at, _ in calls] == [0, 0, 0, 1, 2]


def test_a_deletion_spends_nothing_of_a_chats_budget():
    budget = ChatBudget(Rates(), False)
    budget.spend(Kind.DELETE, 0)
    assert budget.opens_at(Kind.TURN) == -math.inf


@pytest.mark.parametrize("kind", Kind)
def test_zero_lifts_a_limit_and_its_pacing(kind):
    budget = ChatBudget(Rates(0, 0, 0), True)
    for _ in range(50):
        budget.spend(kind, 7)
    assert budget.opens_at(kind) <= 7


def test_a_rate_below_one_stretches_the_window():
    window = Window(0.5, 60)
    window.spend(0)
    assert window.opens_at() == 120


def test_under_overload_a_turn_goes_before_a_board_until_the_board_has_waited_far_longer():
    assert urgency(Kind.BOARD, 60) < urgency(Kind.TURN, 10) < urgency(Kind.BOARD, 120)


async def test_the_gate_lets_the_most_urgent_through_first():
    gate, order = Gate(200), []

    async def enter(due_at):
        await gate.enter(due(due_at))
        order.append(due_at)

    await asyncio.gather(*map(enter, [24, 0.1, 22, 0, 5]))
    assert order == [0, 0.1, 5, 22, 24]


async def test_the_gate_never_lets_more_than_its_rate_through_in_a_second():
    gate, times = Gate(10), []

    async def enter():
        leave = await gate.enter(due(0))
        times.append(time.monotonic())
        leave.hand_back()

    await asyncio.gather(*(enter() for _ in range(14)))
    assert busiest(times, 0.999) <= 10


async def test_a_cancelled_wait_does_not_block_the_gate():
    gate = Gate(100)
    first, second = (asyncio.create_task(gate.enter(due(n))) for n in (0, 1))
    await asyncio.sleep(0)
    first.cancel()
    assert (await second).counted_from > 0
